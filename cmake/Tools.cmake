# Finds the tools of LLVM ${POCL_LLVM_MAJOR}, first under POCL_PREFIX. Sets DEMICL_CLANG,
# DEMICL_LLVM_LINK, DEMICL_LLVM_DIS and so on, and DEMICL_SPIRV_VAL.

# Tools found for another pocl must not outlive a change of prefix or an upgrade.
set(tools clang opt llvm-ar llvm-link llvm-dis llvm-extract llvm-objdump llvm-nm llvm-spirv)
set(toolchain "${POCL_PREFIX} ${POCL_LLVM_MAJOR}")
foreach(tool IN LISTS tools)
  string(MAKE_C_IDENTIFIER "DEMICL_${tool}" variable)
  string(TOUPPER ${variable} variable)
  if(DEMICL_TOOLCHAIN AND NOT DEMICL_TOOLCHAIN STREQUAL toolchain)
    unset(${variable} CACHE)
  endif()
  find_program(${variable} NAMES ${tool}-${POCL_LLVM_MAJOR} ${tool} NAMES_PER_DIR
               HINTS "${POCL_PREFIX}/bin" /usr/lib/llvm-${POCL_LLVM_MAJOR}/bin)
  set(remedy "Install ${tool}-${POCL_LLVM_MAJOR}, or name it with -D${variable}=PATH.")
  if(NOT ${variable})
    message(FATAL_ERROR "pocl ${POCL_VERSION} needs ${tool} of LLVM ${POCL_LLVM_MAJOR}. ${remedy}")
  endif()
  execute_process(COMMAND "${${variable}}" --version OUTPUT_VARIABLE version ERROR_QUIET)
  string(REGEX MATCH "version ([0-9]+)" version "${version}")
  if(NOT CMAKE_MATCH_1 STREQUAL POCL_LLVM_MAJOR)
    set(found "${${variable}}")
    unset(${variable} CACHE)
    message(FATAL_ERROR "${found} is version '${CMAKE_MATCH_1}', but pocl ${POCL_VERSION} reads "
                        "the bitcode of LLVM ${POCL_LLVM_MAJOR}. ${remedy}")
  endif()
endforeach()
set(DEMICL_TOOLCHAIN "${toolchain}" CACHE INTERNAL "")

find_program(DEMICL_SPIRV_VAL spirv-val HINTS "${POCL_PREFIX}/bin")
if(NOT DEMICL_SPIRV_VAL)
  message(FATAL_ERROR "spirv-val is missing. Install spirv-tools.")
endif()

find_program(DEMICL_LINKER ld)
if(NOT DEMICL_LINKER)
  message(FATAL_ERROR "The linker ld is missing. Install binutils.")
endif()

# The compiler is a program on LLVM's C interface.
file(REAL_PATH "${DEMICL_LLVM_LINK}" llvm_root)
cmake_path(SET llvm_root NORMALIZE "${llvm_root}/../..")
set(DEMICL_LLVM_INCLUDE_DIRS "${llvm_root}include")
file(GLOB DEMICL_LLVM_LIBRARY "${llvm_root}lib*/libLLVM-${POCL_LLVM_MAJOR}.so")
if(NOT DEMICL_LLVM_LIBRARY OR NOT EXISTS "${llvm_root}include/llvm-c/Core.h")
  message(FATAL_ERROR "The headers or the library of LLVM ${POCL_LLVM_MAJOR} are missing from "
                      "${llvm_root}. Install llvm-${POCL_LLVM_MAJOR}-dev, or conda-forge's llvmdev.")
endif()
list(GET DEMICL_LLVM_LIBRARY 0 DEMICL_LLVM_LIBRARY)
