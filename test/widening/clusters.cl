// Indices whose lanes lie in clusters reach the elements that volatile accesses do, also where an
// offset or a pitch spoils the guess.
// VARIANTS: avx2 avx512; full: sse2
// RUN: for form in 8:uchar 16:uint2 32:uint; do \
// RUN:   env DEMICL_WIDTH=${form%:*} %run run-kernel --global 128 --local 64 --options -DT=${form#*:} %s same \
// RUN:     u64:2048=0 u32:128=1 u32=0 u32=3 u32=40 | FileCheck %s || exit 1; done
// CHECK: 1:{{( 00000000){128}$}}
#define PLAIN(p) (*(volatile global T *)(p))

uint differs(T x, T y) {
  T difference = x ^ y;
  uint sum = 0;
  for (uint i = 0; i < sizeof difference; i++)
    sum += ((private uchar *)&difference)[i];
  return sum;
}

uint check(global T *p, uint i, uint pitch) {
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[i / 8 * pitch + i % 8] = (T)(i + pitch);
  p[i % 4 * 100 + i / 4 + 400] = (T)(i * 3 + 1);
  barrier(CLK_GLOBAL_MEM_FENCE);
  return differs(PLAIN(p + i / 8 * pitch + i % 8), (T)(i + pitch)) +
         differs(PLAIN(p + i % 4 * 100 + i / 4 + 400), (T)(i * 3 + 1)) +
         differs(p[i % 8 * 3 + 1], PLAIN(p + i % 8 * 3 + 1)) +
         differs(p[i / 16 * pitch + (i % 16 ^ 5)], PLAIN(p + i / 16 * pitch + (i % 16 ^ 5))) +
         differs(p[i / 4 + 400], PLAIN(p + i / 4 + 400));
}

kernel void same(global T *room, global uint *out, uint zero, uint three, uint pitch) {
  global T *p = room + get_group_id(0) * 1024;
  uint i = get_local_id(0);
  out[get_global_id(0)] = check(p, i + zero, pitch) + check(p, i + three, pitch - 31);
}
