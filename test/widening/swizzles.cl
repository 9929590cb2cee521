// A run of a vector's elements that is cast to both an integer and a real keeps them all.
// VARIANTS: avx2; full: sse2 avx512
// RUN: echo passed:1:4 cast:1:4 built:1:4 bytes:1:2 two_bytes:1:2 > %t
// RUN: %run run-grid %s $(cat %t) | FileCheck %s
// RUN: env DEMICL_WIDTH=1 %run run-grid %s $(cat %t) | FileCheck %s
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Through memory, so that the elements are not constants.
ushort8 shorts(volatile local ushort8 *place) {
  *place = (ushort8)(0, 0, 0, 1, 0, 2, 0, 0);
  return *place;
}

uchar16 chars(volatile local uchar16 *place) {
  *place = (uchar16)(0, 1, 2, 0, 0, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9);
  return *place;
}

__attribute__((noinline)) ushort4 tripled(ushort4 x) { return x * (ushort)3; }

// CHECK: passed: 3 6 1 2{{$}}
kernel void passed(global ulong *out) {
  local ushort8 place;
  ushort8 v = shorts(&place);
  ((global ushort4 *)out)[0] = tripled(v.s3456);
  out[1] = as_ulong(v.s3456);
}

// CHECK-NEXT: cast: 2147483649 2147483650 1 2{{$}}
kernel void cast(global ulong *out) {
  local ushort8 place;
  ushort4 run = shorts(&place).s3456;
  ((global double *)out)[0] = -as_double(run);
  out[0] |= 1u << 31;
  out[1] = as_ulong(run);
}

// CHECK-NEXT: built: 3 6 1 2{{$}}
kernel void built(global ulong *out) {
  local ushort8 place;
  ushort8 v = shorts(&place);
  ushort4 run = (ushort4)(v.s3, v.s4, v.s5, v.s6);
  ((global ushort4 *)out)[0] = tripled(run);
  out[1] = as_ulong(run);
}

// CHECK-NEXT: bytes: 2147484161 514{{$}}
kernel void bytes(global uint *out) {
  local uchar16 place;
  uchar4 run = chars(&place).s1234;
  ((global float *)out)[0] = -as_float(run);
  out[1] = as_uint(run) + 1;
}

// CHECK-NEXT: two_bytes: 513 514{{$}}
kernel void two_bytes(global uint *out) {
  local uchar16 place;
  uchar2 run = chars(&place).s12;
  out[0] = (float)as_half(run) * 0x1p24f;
  out[1] = as_ushort(run) + 1;
}
