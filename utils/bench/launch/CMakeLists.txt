add_executable(bench-launch launch.c)
target_link_libraries(bench-launch PRIVATE bench-timing)
