# demicl as part of pocl's own build, which adds this folder once it has a patch from beside this file.
# demicl is configured from a finished pocl, so it is an external project that follows pocl's targets.
cmake_minimum_required(VERSION 3.22)
include(ExternalProject)
option(DEMICL_FP16 "Offer cl_khr_fp16, with demicl's half builtins" ON)

foreach(needed ENABLE_ICD ENABLE_LLVM ENABLE_HOST_CPU_DEVICES ENABLE_RELOCATION)
  if(NOT ${needed})
    message(FATAL_ERROR "demicl needs a pocl with -D${needed}=ON.")
  endif()
endforeach()
file(RELATIVE_PATH libdir "${CMAKE_INSTALL_PREFIX}" "${POCL_INSTALL_PUBLIC_LIBDIR}")
file(RELATIVE_PATH datadir "${CMAKE_INSTALL_PREFIX}" "${POCL_INSTALL_PRIVATE_DATADIR}")
if(NOT libdir MATCHES "^lib(64|/${CMAKE_LIBRARY_ARCHITECTURE})?$" OR NOT datadir STREQUAL "share/pocl")
  message(FATAL_ERROR "demicl needs pocl in lib/ and share/pocl/ of the prefix, not ${libdir}/ and "
                      "${datadir}/.")
endif()

function(link_into folder)
  file(MAKE_DIRECTORY "${folder}")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK "${file}" "${folder}/${name}" SYMBOLIC)
  endforeach()
endfunction()

# Links give demicl's build tree the shape of the installed prefix, so that pocl's tests run on it.
set(tree "${CMAKE_CURRENT_BINARY_DIR}/demicl")
get_directory_property(bitcode DIRECTORY "${pocl_SOURCE_DIR}/lib/kernel" DEFINITION KERNEL_BC_LIST)
get_directory_property(kernels DIRECTORY "${pocl_SOURCE_DIR}/lib/kernel" DEFINITION KERNEL_TARGET_LIST)
file(GLOB headers "${pocl_SOURCE_DIR}/include/*.h")
file(REMOVE_RECURSE "${tree}/share/pocl")
link_into("${tree}/share/pocl" ${bitcode})
link_into("${tree}/share/pocl/include" ${CLANG_OPENCL_HEADERS} ${headers})
link_into("${tree}/${libdir}" "${pocl_BINARY_DIR}/lib/CL/libpocl.so.2")

# pocl finds the driver by this link, beside the built library and beside the installed one.
set(overlay pocl/libpocl-overlay.so)
set(driver "${tree}/lib/demicl/libdemicl-opencl.so")
file(RELATIVE_PATH relative "${tree}/${libdir}/pocl" "${driver}")
file(MAKE_DIRECTORY "${pocl_BINARY_DIR}/lib/CL/pocl" "${tree}/${libdir}/pocl")
file(CREATE_LINK "${driver}" "${pocl_BINARY_DIR}/lib/CL/${overlay}" SYMBOLIC)
file(CREATE_LINK "${relative}" "${tree}/${libdir}/${overlay}" SYMBOLIC)
install(FILES "${tree}/${libdir}/${overlay}" DESTINATION "${libdir}/pocl")

# demicl's own options pass through. The digest has it configured again when the variants change.
string(MD5 digest "${bitcode}")
set(options "-DDEMICL_INSIDE_POCL:STRING=${digest}" "-DDEMICL_POCL_PREFIX:PATH=${tree}"
            -DDEMICL_BUILD_TESTS:BOOL=OFF "-DCMAKE_PROGRAM_PATH:PATH=${LLVM_BINDIR}"
            "-DCMAKE_INSTALL_LIBDIR:STRING=${libdir}")
get_cmake_property(names CACHE_VARIABLES)
list(FILTER names INCLUDE REGEX "^(DEMICL_|CMAKE_(BUILD_TYPE|(C|CXX)_COMPILER(_LAUNCHER)?)$)")
foreach(name IN LISTS names)
  list(APPEND options "-D${name}:STRING=${${name}}")
endforeach()
ExternalProject_Add(demicl SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../.." BINARY_DIR "${tree}"
                    CMAKE_CACHE_ARGS ${options} BUILD_ALWAYS ON USES_TERMINAL_BUILD ON
                    INSTALL_COMMAND "")
ExternalProject_Add_StepDependencies(demicl configure pocl ${kernels})
install(SCRIPT "${tree}/cmake_install.cmake")
