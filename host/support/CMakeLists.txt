find_path(DEMICL_NETTLE_INCLUDE_DIR nettle/sha2.h)
find_library(DEMICL_NETTLE nettle)
if(NOT DEMICL_NETTLE_INCLUDE_DIR OR NOT DEMICL_NETTLE)
  message(FATAL_ERROR "Nettle is missing. Install nettle-dev, or run utils/quickstart.")
endif()

add_library(demicl-support STATIC cache.c error.c files.c hash.c memory.c process.c serve.c
            servers.c text.c trim.c)
target_include_directories(demicl-support PUBLIC .. PRIVATE "${DEMICL_NETTLE_INCLUDE_DIR}")
find_package(Threads REQUIRED)
target_link_libraries(demicl-support PRIVATE "${DEMICL_NETTLE}" Threads::Threads)
set_target_properties(demicl-support PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
# cmake/pocl-overlay sets this.
target_compile_definitions(demicl-support PUBLIC DEMICL_INSIDE_POCL=$<BOOL:${DEMICL_INSIDE_POCL}>)

# It goes into programs that have no sanitizer's runtime.
add_library(demicl-preload MODULE preload.c serve.c)
target_compile_options(demicl-preload PRIVATE -fno-sanitize=all)
target_link_options(demicl-preload PRIVATE -fno-sanitize=all)
target_link_libraries(demicl-preload PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(demicl-preload PROPERTIES
  C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${DEMICL_PRIVATE_DIR}")
