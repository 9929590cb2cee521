find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

add_executable(check-tiers check_tiers.c float_products.c ../blas/tester/oracle.c)
target_link_libraries(check-tiers PRIVATE blas-tester demicl::demicl)

add_executable(check-schedules check_schedules.c $<TARGET_OBJECTS:demicl>)
target_include_directories(check-schedules PRIVATE "$<TARGET_PROPERTY:demicl,INCLUDE_DIRECTORIES>")
target_link_libraries(check-schedules PRIVATE ZLIB::ZLIB test-support Threads::Threads)

add_library(pretend-nvidia MODULE Inputs/pretend_nvidia.c)
target_include_directories(pretend-nvidia SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(pretend-nvidia PRIVATE ${CMAKE_DL_LIBS})
