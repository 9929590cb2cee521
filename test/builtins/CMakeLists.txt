add_executable(check-builtins tester/check_builtins.c tester/conversions.c tester/integers.c
               tester/relations.c tester/types.c)
target_compile_options(check-builtins PRIVATE -frounding-math)
target_link_libraries(check-builtins PRIVATE test-support)
