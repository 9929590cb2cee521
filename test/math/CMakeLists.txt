# test/fp16 has made sure of MPFR.
add_library(math-tester STATIC tester/evaluate.c tester/functions.c tester/inputs.c)
target_link_libraries(math-tester PUBLIC test-support "${DEMICL_MPFR}")
target_compile_options(math-tester PUBLIC -ffp-contract=off)

add_executable(check-math tester/check_math.c)
add_executable(sweep-math tester/sweep_math.c)
add_executable(sample-doubles tester/sample_doubles.c)
target_link_libraries(check-math PRIVATE math-tester)
target_link_libraries(sweep-math PRIVATE math-tester)
target_link_libraries(sample-doubles PRIVATE math-tester)
target_compile_definitions(math-tester PRIVATE
  "HARD_CASES_PATH=\"${CMAKE_CURRENT_SOURCE_DIR}/Inputs/hard-cases.txt\"")
