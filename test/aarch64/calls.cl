// AArch64 passes a small vector as an integer, one of three lanes as four, and a wide one by
// address. SPIR passes them all as they are.
// RUN: %run run-kernel %s calls u16:32=0x3c00,0x4000,0x4200,0x4400,0 u32:8=0,1,2,3,4,5,6,7 | FileCheck %s
// RUN: demicl compile --no-link --emit spir -cl-std=CL1.2 %s -o %t.spir
// RUN: %run run-kernel %t.spir calls u16:32=0x3c00,0x4000,0x4200,0x4400,0 u32:8=0,1,2,3,4,5,6,7 | FileCheck %s

// CHECK: 0: 3c00 4000 4200 4400 4200 4000 3c00 0000 4000 4400 4600 4800 0000 0000 0000 0000
// CHECK-SAME: 3bff 3fff 41ff 0000 4000 4000 4200 4400 0000 0000 0000 0000 003c 0005 0000 0000
// CHECK: 1: 00000007 00000006 00000005 00000004 00000003 00000002 00000001 00000000
kernel void calls(global half *p, global uint *words) {
  vstore8(vload8(0, words).s76543210, 0, words);
  float8 wide = vload_half8(0, p);
  vstore_half3(wide.s210, 0, p + 4);
  vstore_half8((float8)(2 * wide.lo, wide.hi), 1, p);
  vstore_half3_rtz(convert_double3(wide.s012) - 0x1p-40, 0, p + 16);
  vstore_half4(max(vload_half16(0, p), 2.0f).s0123, 5, p);
  global char *bytes = (global char *)p;
  char2 larger = max(vload2(0, bytes).yx, (char2)5);
  vstore2(convert_ushort2(larger), 14, (global ushort *)p);
}
