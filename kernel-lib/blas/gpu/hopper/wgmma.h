// Panels of a narrow type on wgmma. The instruction's rows are c's columns, so that a work-item's
// pairs of sums are neighbours in memory. Each consumer takes 64 columns of the tile.
#ifndef DEMICL_HOPPER_WGMMA_H
#define DEMICL_HOPPER_WGMMA_H

#include "pipeline.h"

#define SUMS_4(i) "+f"(sums[i]), "+f"(sums[(i) + 1]), "+f"(sums[(i) + 2]), "+f"(sums[(i) + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4((i) + 4), SUMS_4((i) + 8), SUMS_4((i) + 12)
#define SUMS_32(i) SUMS_16(i), SUMS_16((i) + 16)

// clang-format off
#define QUARTER_0 \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, " \
  "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define QUARTER_1 \
  "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, " \
  "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define QUARTER_2 \
  "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, " \
  "%80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95"
#define QUARTER_3 \
  "%96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, " \
  "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
// clang-format on

#define WGMMA(n) "wgmma.mma_async.sync.aligned.m64n" #n "k16.f32.f16.f16 "

// sums (64 x TILE_M) = left (64 x 16) times right (16 x TILE_M), plus the old sums if it `adds`.
// The operands are matrix descriptors. One that is not contiguous along k is "transposed".
INLINE void wgmma(private float *sums, ulong left, ulong right, bool adds) {
#if TILE_M == 64
  PTX(WGMMA(64) "{" QUARTER_0 "}, %32, %33, %36, 1, 1, %34, %35;"
      : SUMS_32(0)
      : "l"(left), "l"(right), "n"(!B_ALONG_K), "n"(!A_ALONG_K), "n"((int)adds));
#elif TILE_M == 128
  PTX(WGMMA(128) "{" QUARTER_0 ", " QUARTER_1 "}, %64, %65, %68, 1, 1, %66, %67;"
      : SUMS_32(0), SUMS_32(32)
      : "l"(left), "l"(right), "n"(!B_ALONG_K), "n"(!A_ALONG_K), "n"((int)adds));
#elif TILE_M == 192
  PTX(WGMMA(192) "{" QUARTER_0 ", " QUARTER_1 ", " QUARTER_2 "}, %96, %97, %100, 1, 1, %98, %99;"
      : SUMS_32(0), SUMS_32(32), SUMS_32(64)
      : "l"(left), "l"(right), "n"(!B_ALONG_K), "n"(!A_ALONG_K), "n"((int)adds));
#elif TILE_M == 256
  PTX(WGMMA(256) "{" QUARTER_0 ", " QUARTER_1 ", " QUARTER_2 ", " QUARTER_3
                 "}, %128, %129, %132, 1, 1, %130, %131;"
      : SUMS_32(0), SUMS_32(32), SUMS_32(64), SUMS_32(96)
      : "l"(left), "l"(right), "n"(!B_ALONG_K), "n"(!A_ALONG_K), "n"((int)adds));
#endif
}

INLINE int slot_order(int i) { return i; }
INLINE int2 place(int i) { return (int2)(i / 4 * 8 + i % 2, i / 2 % 2 * 8); }
INLINE uint2 first_place(void) {
  const uint item = item_index() - WARPGROUP;
  return (uint2)(item % 4 * 2, item / 32 * 16 + item % 32 / 4);
}

// A swizzled panel as wgmma wants it described: 1024 bytes from 8 lines to the next 8, and for a
// panel across k, a box from 64 rows to the next 64.
INLINE ulong describe_panel(uint address) {
  return address >> 4 | (ulong)(BOX_BYTES >> 4) << 16 | (ulong)(1024 >> 4) << 32 | 1UL << 62;
}

// From 16 steps of k to the next, in a descriptor's units.
INLINE ulong step_of(bool along_k) { return (along_k ? 32 : 16 * LINE_BYTES) >> 4; }

// Starts on the product of one stage's panel of a, and this consumer's part of another's b.
INLINE void multiply_panels(private float *sums, struct ring of_a, struct ring of_b, uint consumer,
                            bool adds) {
  const ulong a = describe_panel(stage_address(of_a));
  const ulong b = describe_panel(stage_address(of_b) + A_BYTES + consumer * BOX_BYTES);
  wgmma(sums, b, a, adds);
#pragma unroll
  for (uint step = 1; step < DEPTH / 16; step++)
    wgmma(sums, b + step * step_of(B_ALONG_K), a + step * step_of(A_ALONG_K), true);
}

INLINE void pin_sums(private float *sums) {
#pragma unroll
  for (int i = 0; i < SUMS; i++)
    pin(&sums[i]);
}

#endif
