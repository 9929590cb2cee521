// Panels of a narrow type on wgmma. Unless the tile is turned, the instruction's rows are c's
// columns, so that a work-item's pairs of sums are neighbours in memory.
#ifndef DEMICL_HOPPER_WGMMA_H
#define DEMICL_HOPPER_WGMMA_H

#include "pipeline.h"

#define SUMS_4(i) "+f"(sums[i]), "+f"(sums[(i) + 1]), "+f"(sums[(i) + 2]), "+f"(sums[(i) + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4((i) + 4), SUMS_4((i) + 8), SUMS_4((i) + 12)
#define SUMS_32(i) SUMS_16(i), SUMS_16((i) + 16)

#if LONG_SIDE <= 64
#define ALL_SUMS SUMS_32(0)
#elif LONG_SIDE <= 128
#define ALL_SUMS SUMS_32(0), SUMS_32(32)
#elif LONG_SIDE <= 192
#define ALL_SUMS SUMS_32(0), SUMS_32(32), SUMS_32(64)
#else
#define ALL_SUMS SUMS_32(0), SUMS_32(32), SUMS_32(64), SUMS_32(96)
#endif

// The operands that hold a tile of so many rows.
#define NAMES_16 "%0, %1, %2, %3, %4, %5, %6, %7"
#define NAMES_32 NAMES_16 ", %8, %9, %10, %11, %12, %13, %14, %15"
#define NAMES_48 NAMES_32 ", %16, %17, %18, %19, %20, %21, %22, %23"
#define NAMES_64 NAMES_48 ", %24, %25, %26, %27, %28, %29, %30, %31"
#define NAMES_80 NAMES_64 ", %32, %33, %34, %35, %36, %37, %38, %39"
#define NAMES_96 NAMES_80 ", %40, %41, %42, %43, %44, %45, %46, %47"
#define NAMES_112 NAMES_96 ", %48, %49, %50, %51, %52, %53, %54, %55"
#define NAMES_128 NAMES_112 ", %56, %57, %58, %59, %60, %61, %62, %63"
#define NAMES_144 NAMES_128 ", %64, %65, %66, %67, %68, %69, %70, %71"
#define NAMES_160 NAMES_144 ", %72, %73, %74, %75, %76, %77, %78, %79"
#define NAMES_176 NAMES_160 ", %80, %81, %82, %83, %84, %85, %86, %87"
#define NAMES_192 NAMES_176 ", %88, %89, %90, %91, %92, %93, %94, %95"
#define NAMES_208 NAMES_192 ", %96, %97, %98, %99, %100, %101, %102, %103"
#define NAMES_224 NAMES_208 ", %104, %105, %106, %107, %108, %109, %110, %111"
#define NAMES_240 NAMES_224 ", %112, %113, %114, %115, %116, %117, %118, %119"
#define NAMES_256 NAMES_240 ", %120, %121, %122, %123, %124, %125, %126, %127"
#define PASTE_NAMES(rows) NAMES_##rows
#define NAMES(rows) PASTE_NAMES(rows)

#define LEFT_ALONG_K (IS_TURNED ? A_ALONG_K : B_ALONG_K)
#define RIGHT_ALONG_K (IS_TURNED ? B_ALONG_K : A_ALONG_K)

// sums (64 x LONG_SIDE) = left (64 x 16) times right (16 x LONG_SIDE), plus the old sums if it
// `adds`. The operands are matrix descriptors. One that is not contiguous along k is "transposed".
INLINE void wgmma(private float *sums, ulong left, ulong right, bool adds) {
  PTX("wgmma.mma_async.sync.aligned.m64n%[rows]k16.f32.f16.f16 {" NAMES(
          LONG_SIDE) "}, %[left], %[right], %[adds], 1, 1, %[turns_left], %[turns_right];"
      : ALL_SUMS
      : [rows] "n"(LONG_SIDE), [left] "l"(left), [right] "l"(right), [adds] "n"((int)adds),
        [turns_left] "n"(!LEFT_ALONG_K), [turns_right] "n"(!RIGHT_ALONG_K));
}

// The same with a left factor in registers, and always adding.
INLINE void wgmma_from_registers(private float *sums, uint4 left, ulong right) {
  PTX("wgmma.mma_async.sync.aligned.m64n%[rows]k16.f32.f16.f16 {" NAMES(
          LONG_SIDE) "}, {%[x], %[y], %[z], %[w]}, %[right], 1, 1, 1, %[turns_right];"
      : ALL_SUMS
      : [rows] "n"(LONG_SIDE), [x] "r"(left.x), [y] "r"(left.y), [z] "r"(left.z), [w] "r"(left.w),
        [right] "l"(right), [turns_right] "n"(!RIGHT_ALONG_K));
}

INLINE int slot_order(int i) { return i; }
INLINE int2 place(int i) { return in_tile(i / 4 * 8 + i % 2, i / 2 % 2 * 8); }
INLINE uint2 first_place(void) {
  const uint item = item_index() - WARPGROUP;
  return as_uint2(in_tile((int)(item % 4 * 2), (int)(item / 32 * 16 + item % 32 / 4)));
}

// A swizzled panel as wgmma wants it described: 1024 bytes from 8 lines to the next 8, and for a
// panel across k, a box from 64 rows to the next 64.
INLINE ulong describe_panel(uint address) {
  return address >> 4 | (ulong)(BOX_BYTES >> 4) << 16 | (ulong)(1024 >> 4) << 32 | 1UL << 62;
}

// From 16 steps of k to the next, in a descriptor's units.
INLINE ulong step_of(bool along_k) { return (along_k ? 32 : 16 * LINE_BYTES) >> 4; }

// Starts on this consumer's part of the product of one stage's panel of a and another's of b.
INLINE void multiply_panels(private float *sums, struct ring of_a, struct ring of_b, uint consumer,
                            bool adds) {
  const uint a = stage_address(of_a), b = stage_address(of_b) + A_BYTES;
  const ulong left = describe_panel((IS_TURNED ? a : b) + consumer * BOX_BYTES);
  const ulong right = describe_panel(IS_TURNED ? b : a);
  wgmma(sums, left, right, adds);
#pragma unroll
  for (uint step = 1; step < DEPTH / 16; step++)
    wgmma(sums, left + step * step_of(LEFT_ALONG_K), right + step * step_of(RIGHT_ALONG_K), true);
}

INLINE void pin_sums(private float *sums) {
#pragma unroll
  for (int i = 0; i < SUMS; i++)
    pin(&sums[i]);
}

#endif
