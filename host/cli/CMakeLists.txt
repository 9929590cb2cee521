list(JOIN POCL_VARIANTS "\", \"" variant_names)
foreach(variant IN LISTS POCL_VARIANTS)
  list(APPEND variant_cpus ${POCL_CPU_${variant}})
endforeach()
list(JOIN variant_cpus "\", \"" variant_cpus)
list(JOIN DEMICL_SPIR_FLAGS "\", \"" spir_flags)
list(JOIN DEMICL_SUB_GROUP_EXTENSIONS "\", \"" sub_group_extensions)
configure_file(config.h.in config.h @ONLY)

add_library(demicl-cli-support OBJECT system.c text.c)
target_include_directories(demicl-cli-support INTERFACE .)

add_executable(demicl-command
  main.c compile.c device.c environment.c extensions.c info.c loader.c prefix.c process.c run.c)
target_include_directories(demicl-command PRIVATE "${CMAKE_CURRENT_BINARY_DIR}" ../sub_group)
target_link_libraries(demicl-command PRIVATE demicl-cli-support OpenCL::OpenCL)
set_target_properties(demicl-command PROPERTIES
  OUTPUT_NAME demicl RUNTIME_OUTPUT_DIRECTORY "${DEMICL_BIN_DIR}")
add_dependencies(demicl-command demicl-builtins demicl-fp16-layer demicl-sub-group-layer)
