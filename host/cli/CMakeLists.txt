add_executable(demicl-command main.c cache.c compile.c environment.c formats.c info.c overloads.c
               register.c run.c supervise.c vendors.c)
target_link_libraries(demicl-command PRIVATE demicl-build OpenCL::OpenCL)
set_target_properties(demicl-command PROPERTIES
  OUTPUT_NAME demicl RUNTIME_OUTPUT_DIRECTORY "${DEMICL_BIN_DIR}")
add_dependencies(demicl-command demicl-driver)
