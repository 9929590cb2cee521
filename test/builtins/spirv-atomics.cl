// A translator may spell C11's loads and stores of reals as atomics of OpenCL 1.x.
// RUN: demicl compile %s -o %t.spv
// RUN: %run run-kernel %t.spv k f32:2=-0.0,1 f64:2=-0.0,1 | FileCheck %s
// CHECK: 0: 80000000 80000000
// CHECK: 1: 8000000000000000 8000000000000000
kernel void k(global atomic_float *floats, global atomic_double *doubles) {
  atomic_store(floats + 1, atomic_load(floats));
  atomic_store(doubles + 1, atomic_load(doubles));
}
