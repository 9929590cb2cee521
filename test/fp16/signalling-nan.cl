// Functions that only move the sign leave a signalling NaN as it is, also in a lone work-item,
// which is not vectorised, and in vectors that fill no register.
// VARIANTS: sse2 avx2
// RUN: %run run-kernel %s signs u16:2=0xfc01,0xbc00 u16:2=0 | FileCheck %s
// CHECK: 1: 7c01 fc01
// RUN: %run run-kernel %s three u16:4=0xfc01,0x7c02,0xfc03,0 u16:4=0 | FileCheck %s --check-prefix=THREE
// THREE: 1: 7c01 7c02 7c03
// RUN: %run run-kernel %s three_signs u16:8=0xfc01,0x7c02,0xfc03,0,0,0x8000 u16:4=0 | FileCheck %s --check-prefix=SIGNS
// SIGNS: 1: 7c01 fc02 fc03
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void signs(global const half *in, global half *out) {
  out[0] = fabs(in[0]);
  out[1] = copysign(in[0], in[1]);
}

kernel void three(global const half3 *in, global half3 *out) {
  out[get_global_id(0)] = fabs(in[get_global_id(0)]);
}

kernel void three_signs(global const half3 *in, global half3 *out) {
  out[get_global_id(0)] = copysign(in[get_global_id(0)], in[get_global_id(0) + 1]);
}
