// A kernel that runs item by item still gets whole registers for the maths' own instructions.
//
// REQUIRES: variants
// VARIANTS: avx512
// RUN: demicl compile -S --variant avx512 -g -cl-opt-disable %s | FileCheck %s
// CHECK-DAG: vrsqrt14ps
// CHECK-DAG: vscalefps
kernel void alone(global float *x) { x[0] = rsqrt(x[0]) + native_exp2(x[1]); }
