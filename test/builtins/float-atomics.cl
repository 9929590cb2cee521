// REQUIRES: generic-space
// RUN: %run run-kernel --global 1024 --local 64 --options -cl-std=CL3.0 %s k f32:5=1 f64:5=1 | FileCheck %s
// CHECK: 0: 44004000 c3ff8000 c4000000 43ff8000 40400000
// CHECK: 1: 4080080000000000 c07ff00000000000 c080000000000000 407ff00000000000 4008000000000000

kernel void k(global atomic_float *floats, global atomic_double *doubles) {
  float x = get_global_id(0) == 600 ? NAN : (float)get_global_id(0) - 512;
  atomic_fetch_add(floats, 0.5f);
  atomic_fetch_sub_explicit(floats + 1, 0.5f, memory_order_relaxed);
  atomic_fetch_min(floats + 2, x);
  atomic_fetch_max(floats + 3, x);
  atomic_exchange(floats + 4, 3.0f);
  atomic_fetch_add(doubles, 0.5);
  atomic_fetch_sub(doubles + 1, 0.5);
  atomic_fetch_min(doubles + 2, (double)x);
  atomic_fetch_max_explicit(doubles + 3, (double)x, memory_order_relaxed, memory_scope_device);
  atomic_store(doubles + 4, 3.0);
}
