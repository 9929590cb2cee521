// The upper halves of products are right at every width.
// VARIANTS: avx2; full: sse2 avx512
// RUN: for width in 1 2 8 32; do \
// RUN:   env DEMICL_WIDTH=$width %run run-guarded %s philox:37:0:0:u32=37 | FileCheck %s || exit 1; done
// Salmon and others (2011) give 0x6627e8d5 as the first word for a counter and a key of zeros.
// CHECK: philox: 0[0]=1713891541 0[1]=4175744164 {{.*}} 0[36]=2582006097{{$}}
kernel void philox(global uint *out) {
  uint4 c = (uint4)((uint)get_global_id(0), 0, 0, 0);
  uint2 key = 0;
  for (int round = 0; round < 10; round++, key += (uint2)(0x9e3779b9, 0xbb67ae85)) {
    ulong first = (ulong)c.x * 0xd2511f53u;
    c = (uint4)(mul_hi(c.z, 0xcd9e8d57u) ^ c.y ^ key.x, c.z * 0xcd9e8d57u,
                (uint)(first >> 32) ^ c.w ^ key.y, (uint)first);
  }
  out[get_global_id(0)] = c.x;
}
