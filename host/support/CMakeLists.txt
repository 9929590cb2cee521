add_library(demicl-support STATIC cache.c error.c files.c hash.c memory.c process.c text.c trim.c)
target_include_directories(demicl-support PUBLIC ..)
set_target_properties(demicl-support PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
# cmake/pocl-overlay sets this.
target_compile_definitions(demicl-support PUBLIC DEMICL_INSIDE_POCL=$<BOOL:${DEMICL_INSIDE_POCL}>)
