set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")

add_library(test-support STATIC support/opencl.c)
target_include_directories(test-support PUBLIC support)
target_link_libraries(test-support PUBLIC OpenCL::OpenCL m)

add_executable(run-kernel support/run_kernel.c)
add_executable(list-platforms support/list_platforms.c)
add_executable(list-capabilities support/list_capabilities.c)
target_link_libraries(list-capabilities PRIVATE test-support)
target_link_libraries(run-kernel PRIVATE test-support)
target_link_libraries(list-platforms PRIVATE test-support)

# These need not match pocl's LLVM.
file(GLOB llvm_folders /usr/lib/llvm-*)
list(SORT llvm_folders COMPARE NATURAL ORDER DESCENDING)
find_program(DEMICL_LIT NAMES lit.py lit HINTS ${llvm_folders} PATH_SUFFIXES build/utils/lit bin)
find_program(DEMICL_FILECHECK FileCheck HINTS ${llvm_folders} PATH_SUFFIXES bin)
if(NOT DEMICL_LIT OR NOT DEMICL_FILECHECK)
  message(FATAL_ERROR "The tests need lit and FileCheck. Install llvm-${POCL_LLVM_MAJOR}-tools, or "
                      "configure with -DDEMICL_BUILD_TESTS=OFF.")
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
file(CONFIGURE OUTPUT lit CONTENT "#!/bin/sh\nexec '${Python3_EXECUTABLE}' '${DEMICL_LIT}' \"$@\"\n" @ONLY)
file(CHMOD "${CMAKE_CURRENT_BINARY_DIR}/lit" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

# Each folder is a suite, and may build runners of its own.
file(GLOB entries RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *)
foreach(suite IN LISTS entries)
  if(NOT IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${suite}" OR suite MATCHES "^(support|__pycache__)$")
    continue()
  endif()
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${suite}/CMakeLists.txt")
    add_subdirectory(${suite})
  endif()
  add_test(NAME ${suite} COMMAND "${CMAKE_CURRENT_BINARY_DIR}/lit" --verbose
                                 --filter ":: ${suite}/" "${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
