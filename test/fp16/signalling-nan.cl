// Functions that only move the sign leave a signalling NaN as it is, also in a lone work-item,
// which is not vectorised.
// VARIANTS: sse2 avx2
// RUN: %run run-kernel %s signs u16:2=0xfc01,0xbc00 u16:2=0 | FileCheck %s
// CHECK: 1: 7c01 fc01
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void signs(global const half *in, global half *out) {
  out[0] = fabs(in[0]);
  out[1] = copysign(in[0], in[1]);
}
