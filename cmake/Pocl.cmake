# Finds a pocl and the LLVM tools of the version that it was built with. Sets:
#   POCL_LIBRARY, POCL_DATA_DIR, POCL_VERSION, POCL_TRIPLE, POCL_LLVM_VERSION, POCL_LLVM_MAJOR
#   POCL_VARIANTS, and for each variant V: POCL_BITCODE_V, POCL_CPU_V and POCL_KIND_V
#   POCL_CPU_OPTION, which names a CPU to Clang
#   POCL_IS_FOR_DISTRIBUTION, POCL_FLUSHES_PRINTF, and the variables of Tables.cmake and Tools.cmake

# A parent project may have variables of these names.
set(POCL_LIBRARY "")
set(POCL_VARIANTS "")

if(DEMICL_POCL_PREFIX)
  get_filename_component(prefixes "${DEMICL_POCL_PREFIX}" ABSOLUTE)
  set(remedy "Point DEMICL_POCL_PREFIX at the folder that holds pocl's lib/ and share/.")
else()
  set(prefixes /usr /usr/local)
  set(remedy "Install pocl-opencl-icd, run utils/quickstart, or set DEMICL_POCL_PREFIX.")
endif()

foreach(prefix IN LISTS prefixes)
  foreach(libdir lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib)
    if(NOT POCL_LIBRARY AND EXISTS "${prefix}/${libdir}/libpocl.so.2")
      set(POCL_PREFIX "${prefix}")
      string(REGEX REPLACE "/$" "" POCL_LIBDIR "${libdir}")
      set(POCL_LIBRARY "${prefix}/${POCL_LIBDIR}/libpocl.so.2")
    endif()
  endforeach()
endforeach()
if(NOT POCL_LIBRARY)
  list(JOIN prefixes " or " searched)
  message(FATAL_ERROR "pocl is missing: no libpocl.so.2 under ${searched}. ${remedy}")
endif()
set(POCL_DATA_DIR "${POCL_PREFIX}/share/pocl")

file(STRINGS "${POCL_LIBRARY}" banner REGEX "PoCL [0-9].*LLVM [0-9]" LIMIT_COUNT 1)
if(NOT banner MATCHES "PoCL ([0-9.]+).*LLVM (([0-9]+)[0-9.]*)")
  message(FATAL_ERROR "${POCL_LIBRARY} names no LLVM version. Use a pocl built with LLVM.")
endif()
set(POCL_VERSION ${CMAKE_MATCH_1})
set(POCL_LLVM_VERSION ${CMAKE_MATCH_2})
set(POCL_LLVM_MAJOR ${CMAKE_MATCH_3})
string(REGEX MATCH DISTRO POCL_IS_FOR_DISTRIBUTION "${banner}")

include("${CMAKE_CURRENT_LIST_DIR}/Tables.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Tools.cmake")

# A variant's CPU decides how vectors are passed, so it is read from the stock library itself.
file(GLOB stock_libraries "${POCL_DATA_DIR}/kernel-${CMAKE_SYSTEM_PROCESSOR}-*.bc")
if(NOT stock_libraries)
  message(FATAL_ERROR "${POCL_DATA_DIR} holds no kernel library for this CPU. "
                      "Install pocl's CPU driver (libpocl2-common, or pocl-cpu).")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/Variants.cmake")
demicl_keep_chosen_variants(stock_libraries)
foreach(stock IN LISTS stock_libraries)
  execute_process(COMMAND "${DEMICL_LLVM_EXTRACT}" -S --func=_Z14_cl_vload_halfmPU8CLglobalKDh
                          "${stock}" OUTPUT_VARIABLE ir COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "target triple = \"([^\"]+)\"" _ "${ir}")
  set(POCL_TRIPLE ${CMAKE_MATCH_1})
  get_filename_component(variant "${stock}" NAME_WLE)
  string(REPLACE "kernel-${POCL_TRIPLE}-" "" variant "${variant}")
  string(REGEX MATCH "\"target-cpu\"=\"([^\"]+)\"" _ "${ir}")
  set(POCL_CPU_${variant} ${CMAKE_MATCH_1})
  set(POCL_BITCODE_${variant} "${stock}")
  list(APPEND POCL_VARIANTS ${variant})

  set(POCL_KIND_${variant} ${variant})
  if(NOT variant IN_LIST TARGET_NAMES)
    string(REGEX MATCH "\"target-features\"=\"[^\"]+" features "${ir}")
    # From LLVM's words to Linux's.
    string(REPLACE +neon +asimd features "${features}")
    string(REPLACE +bmi, +bmi1, features "${features}")
    string(REPLACE . _ features "${features}")
    string(REGEX MATCHALL "\\+[^,]+" features "${features}")
    string(REPLACE + "" features "${features}")
    demicl_kind_with(POCL_KIND_${variant} ${features})
  endif()
  if(NOT POCL_KIND_${variant} OR NOT POCL_TRIPLE MATCHES "^(x86_64|aarch64)-")
    message(FATAL_ERROR "${stock} is for neither x86-64 nor AArch64, which are all that demicl knows.")
  endif()
endforeach()
set(POCL_CPU_OPTION -mcpu)
if(POCL_TRIPLE MATCHES "^x86_64")
  set(POCL_CPU_OPTION -march)
endif()

# pocl 5 and 6 have a build option that makes printf call write() from within the kernel.
list(GET stock_libraries 0 stock)
execute_process(COMMAND "${DEMICL_LLVM_NM}" --undefined-only "${stock}"
                OUTPUT_VARIABLE imports COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH " U write\n" POCL_FLUSHES_PRINTF "${imports}")
message(STATUS "pocl ${POCL_VERSION} in ${POCL_PREFIX}, LLVM ${POCL_LLVM_VERSION}: ${POCL_VARIANTS}")

# Packages keep their files' old dates, so make alone would miss an upgrade. This record of sizes
# and dates is rewritten only when they differ.
set(POCL_STAMP "${DEMICL_PRIVATE_DIR}/pocl.stamp")
file(MAKE_DIRECTORY "${DEMICL_PRIVATE_DIR}")
add_custom_target(demicl-pocl-stamp
  COMMAND sh "${CMAKE_CURRENT_LIST_DIR}/stamp.sh" "${POCL_STAMP}" "${POCL_LIBRARY}"
          ${stock_libraries}
  BYPRODUCTS "${POCL_STAMP}" VERBATIM)
