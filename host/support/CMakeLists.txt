find_path(DEMICL_NETTLE_INCLUDE_DIR nettle/sha2.h)
find_library(DEMICL_NETTLE nettle)
if(NOT DEMICL_NETTLE_INCLUDE_DIR OR NOT DEMICL_NETTLE)
  message(FATAL_ERROR "Nettle is missing. Install nettle-dev, or run utils/quickstart.")
endif()

add_library(demicl-support STATIC cache.c error.c files.c hash.c memory.c process.c text.c trim.c)
target_include_directories(demicl-support PUBLIC .. PRIVATE "${DEMICL_NETTLE_INCLUDE_DIR}")
target_link_libraries(demicl-support PRIVATE "${DEMICL_NETTLE}")
set_target_properties(demicl-support PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
# cmake/pocl-overlay sets this.
target_compile_definitions(demicl-support PUBLIC DEMICL_INSIDE_POCL=$<BOOL:${DEMICL_INSIDE_POCL}>)
