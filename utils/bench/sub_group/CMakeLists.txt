add_executable(bench-sub-group sub_group.c)
target_compile_definitions(bench-sub-group PRIVATE
  "KERNELS_PATH=\"${CMAKE_CURRENT_SOURCE_DIR}/kernels.cl\"")
target_link_libraries(bench-sub-group PRIVATE bench-timing)
