// Half arithmetic is widened like any other, and no vector is taken apart to compare halves.
// REQUIRES: variants
// VARIANTS: avx2
// RUN: demicl compile -S --variant avx2 %s -o %t.s
// RUN: FileCheck %s < %t.s
// RUN: demicl compile -S --variant avx2 -DVECTOR %s | FileCheck %s --implicit-check-not=vucomiss
// CHECK: vcvtph2ps {{.*}}%ymm
// CHECK: vfmadd{{.*}}%ymm
// CHECK: vcvtps2ph {{.*}}%ymm
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#ifdef VECTOR
kernel void apply(global half8 *v) { v[get_global_id(0)] = log1p(v[get_global_id(0)]); }
#else
kernel void apply(global const half *restrict x, global const half *restrict y,
                  global half *restrict out) {
  size_t i = get_global_id(0);
  out[i] = mad(fdim(x[i], y[i]), x[i], y[i]);
}
#endif
