add_library(demicl-build STATIC back_end.c clashes.c front_end.c options.c steps.c toolchain.c)
target_link_libraries(demicl-build PUBLIC demicl-pocl)
set_target_properties(demicl-build PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
