set(kernel_dir "${PROJECT_SOURCE_DIR}/kernel-lib/blas")
file(GLOB programs RELATIVE "${kernel_dir}" CONFIGURE_DEPENDS "${kernel_dir}/*pu/*.cl")
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS "${kernel_dir}/*")
add_custom_command(OUTPUT sources.c
  COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/embed.py" "${kernel_dir}" sources.c
          convert.cl givens.cl mv.cl patches.cl ramp.cl vectors.cl ${programs}
  DEPENDS embed.py ${kernel_files} COMMENT "Embedding the BLAS kernels" VERBATIM)

add_library(demicl SHARED
  core/batch.c core/checks.c core/error.c core/family.c core/job.c core/operands.c core/programs.c
  core/scratch.c
  level1/convert.c level1/givens.c level1/reductions.c level1/vectors.c
  level2/products.c level2/rank_updates.c level2/trsv.c
  level3/convolution.c level3/copy.c level3/gemm.c level3/symmetric.c level3/triangular.c
  cpu/family.c cpu/gemm.c cpu/gemv.c cpu/matrix_units.c cpu/placement.c cpu/triangular.c cpu/tuning.c
  handle.c "${CMAKE_CURRENT_BINARY_DIR}/sources.c")
add_library(demicl::demicl ALIAS demicl)
find_package(Threads REQUIRED)
# zlib is linked in, so that the library needs only the OpenCL loader.
find_package(ZLIB)
find_library(DEMICL_ZLIB_ARCHIVE libz.a)
if(NOT ZLIB_FOUND OR NOT DEMICL_ZLIB_ARCHIVE)
  message(FATAL_ERROR "zlib's libz.a is missing. Install zlib1g-dev, or run utils/quickstart.")
endif()
target_include_directories(demicl PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/host/include>"
                                  PRIVATE . "${kernel_dir}" ${ZLIB_INCLUDE_DIRS})
target_link_libraries(demicl PUBLIC OpenCL::OpenCL
                             PRIVATE Threads::Threads "${DEMICL_ZLIB_ARCHIVE}")
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
# pocl's threads may be in placement.c when the last handle goes.
target_link_options(demicl PRIVATE "LINKER:--version-script=${exports}" LINKER:-z,nodelete)
set_target_properties(demicl PROPERTIES
  VERSION 1.0.0 SOVERSION 1 LINK_DEPENDS "${exports}"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

include(gpu/sources.cmake)
