// Loads from small constant tables are permutations, and give what a volatile load gives.
// VARIANTS: avx2 avx512; full: sse2
// RUN: env DEMICL_WIDTH=4 %run run-grid %s same:128 | FileCheck %s
// RUN: env DEMICL_WIDTH=32 %run run-grid %s same:128 | FileCheck %s
// CHECK: same:{{( 0){128}$}}
#define FOUR(x) (x), (x)*3 + 1, (x)*5 + 2, (x)*7 + 3
#define SIXTEEN(x) FOUR(x), FOUR(x + 100), FOUR(x - 1000), FOUR(x + 10000)
#define SIXTY_FOUR(x) SIXTEEN(x), SIXTEEN(x * 2), SIXTEEN(x * 9), SIXTEEN(x * 11)

constant char bytes[3] = {-1, 2, -3};
constant short shorts[20] = {SIXTEEN(1), FOUR(9)};
constant float floats[32] = {SIXTEEN(0.5f), SIXTEEN(1.25f)};
constant int rows[5][16] = {{SIXTEEN(1)}, {SIXTEEN(2)}, {SIXTEEN(3)}, {SIXTEEN(4)}, {SIXTEEN(5)}};
constant double doubles[16] = {SIXTEEN(0.1)};
constant long longs[64] = {SIXTY_FOUR(0x123456789)};
constant struct __attribute__((packed)) {
  char tag;
  float high, low;
  long far;
} records[3] = {{1, 2, 3, -4}, {5, 6, 7, -8}, {9, 10, 11, -12}};

#define DIFFERS(type, entry) ((entry) != *(volatile constant type *)&(entry))

kernel void same(global uint *out) {
  uint i = get_global_id(0) * 37 % 128;
  uint wrong = DIFFERS(char, bytes[i % 3]) + DIFFERS(short, (shorts + 19)[-(int)(i % 20)]) +
               DIFFERS(float, floats[i % 32]) + DIFFERS(int, rows[i % 5][i % 16]) +
               DIFFERS(int, rows[i % 5][3]) + DIFFERS(double, doubles[i % 16]) +
               DIFFERS(long, longs[i % 64]);
  wrong += records[i % 3].low != 3 + i % 3 * 4 || records[i % 3].far != -4L * (i % 3 + 1);
  // Other lanes' indices are out of range.
  if (i < 32)
    wrong += DIFFERS(float, floats[i]);
  out[get_global_id(0)] = wrong;
}
