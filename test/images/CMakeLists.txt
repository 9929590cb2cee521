add_executable(check-pixels check_pixels.c model.c)
target_link_libraries(check-pixels PRIVATE test-support m)

add_executable(check-image-blocks check_blocks.c)
target_link_libraries(check-image-blocks PRIVATE launch-harness)
