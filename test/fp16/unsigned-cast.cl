// A cast of unsigned integers, where the CPU has vectors of eight floats but not of eight ints.
// VARIANTS: sse2 avx_f16c avx2
// RUN: env DEMICL_WIDTH=8 %run run-kernel --global 8 --local 8 %s cast \
// RUN:   u32:8=0,1,2049,65519,65520,65536,0x80000000,0xffffffff u16:8=0xdead | FileCheck %s
// CHECK: 1: 0000 3c00 6800 7bff 7c00 7c00 7c00 7c00
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void cast(global const uint *in, global half *out) {
  out[get_global_id(0)] = (half)in[get_global_id(0)];
}
