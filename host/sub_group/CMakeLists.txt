add_executable(demicl-lower
  main.c builtins.c flatten.c flow.c graph.c indices.c ir.c isolate.c lane_loops.c link.c regions.c
  schedule.c separate.c slots.c source_loops.c step.c uniformity.c)
target_include_directories(demicl-lower SYSTEM PRIVATE ${DEMICL_LLVM_INCLUDE_DIRS})
target_link_libraries(demicl-lower PRIVATE demicl-cli-support "${DEMICL_LLVM_LIBRARY}")
set_target_properties(demicl-lower PROPERTIES
  OUTPUT_NAME lower RUNTIME_OUTPUT_DIRECTORY "${DEMICL_PRIVATE_DIR}/sub-group")
add_dependencies(demicl-lower demicl-sub-group-functions)
