add_executable(check-pixels check_pixels.c model.c)
target_link_libraries(check-pixels PRIVATE test-support m)
