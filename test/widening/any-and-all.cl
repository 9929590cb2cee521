// A branch on any() or all() is taken by just those lanes, also among inactive ones and out of a
// loop.
// VARIANTS: avx2; full: sse2 avx512
// RUN: env DEMICL_WIDTH=1 %run run-guarded %s tests:64:64:0:u32=384,const-u32=1024 > %t.plain
// RUN: FileCheck %s < %t.plain
// RUN: for width in 2 8; do \
// RUN:   env DEMICL_WIDTH=$width %run run-guarded %s tests:64:64:0:u32=384,const-u32=1024 | diff - %t.plain || exit 1; done
// CHECK: tests: {{.*}} 0[383]={{[0-9]+$}}
uint8 bytes(size_t i, global const uint *in) { return vload8(i, in) * 2654435761u >> 24; }

kernel void tests(global uint *out, global const uint *in) {
  size_t i = get_global_id(0);
  uint8 x = bytes(i, in);
  if (any(x.s01 < 20))
    out[i] = 1;
  if (!all(x.s234 > 20))
    out[64 + i] = 2;
  if (i % 3) {
    if (any(x < 10))
      out[128 + i] = 3;
    else
      out[192 + i] = 4;
  }
  for (uint k = 0; k < 40; k++)
    if (any(bytes(i + k, in).even < 10)) {
      out[256 + i] = k;
      break;
    }
  out[320 + i] = x.s7;
}
