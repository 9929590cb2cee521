find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

add_library(blas-tester STATIC
  tester/elements.c tester/main.c tester/operand.c tester/request.c tester/tester.c)
target_include_directories(blas-tester PUBLIC
  tester "$<TARGET_PROPERTY:demicl,INTERFACE_INCLUDE_DIRECTORIES>")
target_link_libraries(blas-tester PUBLIC test-support Threads::Threads)

add_executable(check-blas
  tester/check_blas.c tester/elementwise.c tester/huge.c tester/known.c tester/nrm2.c
  tester/oracle.c tester/products.c tester/queues.c tester/dense.c tester/structures.c
  tester/vectors.c tester/givens.c tester/convolution.c tester/lenient.c tester/long_sums.c
  tester/exact_products.c)
target_link_libraries(check-blas PRIVATE blas-tester demicl::demicl)

add_executable(check-blas-failures
  failures/arguments.c failures/check_failures.c failures/spy.c $<TARGET_OBJECTS:demicl>)
target_link_libraries(check-blas-failures PRIVATE blas-tester ZLIB::ZLIB)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS failures/spy.c)
file(STRINGS failures/spy.c wrapped REGEX "^WRAP\\(")
list(TRANSFORM wrapped REPLACE "WRAP\\((.*)\\).*" "LINKER:--wrap=\\1")
target_link_options(check-blas-failures PRIVATE ${wrapped})

add_library(pretend-lanes MODULE Inputs/pretend_lanes.c)
target_include_directories(pretend-lanes SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(pretend-lanes PRIVATE ${CMAKE_DL_LIBS})

add_library(wrong-gemm MODULE Inputs/wrong_gemm.c)
target_link_libraries(wrong-gemm PRIVATE demicl::demicl ${CMAKE_DL_LIBS})

add_executable(show-placement Inputs/show_placement.c)
target_link_libraries(show-placement PRIVATE test-support demicl::demicl Threads::Threads)
