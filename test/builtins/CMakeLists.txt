add_executable(check-builtins tester/check_builtins.c tester/conversions.c tester/integers.c
               tester/relations.c tester/types.c)
# Clang 15 lacks the option for AArch64.
target_compile_options(check-builtins PRIVATE -frounding-math
                       $<$<C_COMPILER_ID:Clang>:-Wno-unsupported-floating-point-opt>)
target_link_libraries(check-builtins PRIVATE test-support)
