// Recursion that is a loop runs, as on stock pocl. Any other is a build error, and no crash.
// RUN: %run run-kernel --global 4 --local 4 %s apply u32:4=0,1,4,5 | FileCheck %s
// RUN: %run run-kernel --options -cl-opt-disable --global 4 --local 4 %s apply u32:4=0,1,4,5 | FileCheck %s
// CHECK: 0: 00000001 00000001 00000018 00000078
// RUN: not %run run-kernel --options -DTWICE %s apply u32:1=3 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: the function f is recursive, which OpenCL does not allow
#ifdef TWICE
uint f(uint n) { return n < 2 ? n : f(n - 1) + f(n - 2); }
#else
uint f(uint n) { return n < 2 ? 1 : n * f(n - 1); }
#endif

kernel void apply(global uint *x) { x[get_global_id(0)] = f(x[get_global_id(0)]); }
