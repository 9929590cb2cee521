// Scalar kernels become NEON code.
// RUN: demicl compile -S %s | FileCheck %s

// CHECK-DAG: fcvtl v{{[0-9]+}}.4s, v{{[0-9]+}}.4h
// CHECK-DAG: fcvtn v{{[0-9]+}}.4h, v{{[0-9]+}}.4s
kernel void scale(global const half *restrict in, global half *restrict out) {
  size_t i = get_global_id(0);
  vstore_half(3 * vload_half(i, in), i, out);
}

// CHECK-DAG: fmla v{{[0-9]+}}.2d
kernel void exponential(global float *x) { x[get_global_id(0)] = exp(x[get_global_id(0)]); }

// CHECK-DAG: frintm v{{[0-9]+}}.4s
kernel void round_down(global float *x) { x[get_global_id(0)] = floor(x[get_global_id(0)]); }

// CHECK-DAG: tbl v{{[0-9]+}}.16b
kernel void exchange(global uint *x) {
  x[get_global_id(0)] =
      sub_group_shuffle(get_global_id(0) * x[get_local_id(0)], x[get_global_id(0)]);
}
