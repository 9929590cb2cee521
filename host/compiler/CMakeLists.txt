add_executable(demicl-compiler
  main.c pipeline.c builtins.c ir.c kernels.c machine.c modules.c
  analysis/cost.c analysis/divergence.c analysis/graph.c analysis/liveness.c analysis/shapes.c
  analysis/sums.c
  transform/any_cpu.c transform/calls.c transform/canonical.c transform/casts.c transform/coalesce.c
  transform/inline.c transform/launch.c transform/link.c transform/private.c transform/simplify.c
  transform/structure.c
  widen/addresses.c widen/arithmetic.c widen/control.c widen/group.c widen/lanes.c widen/memory.c
  widen/permute.c widen/regions.c widen/sub_groups.c widen/values.c widen/vectors.c widen/widen.c)
target_include_directories(demicl-compiler PRIVATE . "${PROJECT_SOURCE_DIR}/kernel-lib")
target_include_directories(demicl-compiler SYSTEM PRIVATE ${DEMICL_LLVM_INCLUDE_DIRS})
target_link_libraries(demicl-compiler PRIVATE demicl-support "${DEMICL_LLVM_LIBRARY}")
set_target_properties(demicl-compiler PROPERTIES
  OUTPUT_NAME compiler RUNTIME_OUTPUT_DIRECTORY "${DEMICL_PRIVATE_DIR}")
