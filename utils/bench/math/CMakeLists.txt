add_executable(bench-math runner.c)
target_link_libraries(bench-math PRIVATE bench-timing m)
