// Transposing a small square in registers.
#ifndef DEMICL_TRANSPOSE_H
#define DEMICL_TRANSPOSE_H

#include "lanes.h"

// The side of a square of elements that has four reals in each line.
#define SIDE (4 / PARTS)

INLINE void transpose(private real4 *square) {
#if IS_COMPLEX
  real4 first = square[0], second = square[1];
  square[0] = (real4)(first.lo, second.lo);
  square[1] = (real4)(first.hi, second.hi);
#else
  real4 a = square[0], b = square[1], c = square[2], d = square[3];
  real4 ab_low = (real4)(a.x, b.x, a.y, b.y), ab_high = (real4)(a.z, b.z, a.w, b.w);
  real4 cd_low = (real4)(c.x, d.x, c.y, d.y), cd_high = (real4)(c.z, d.z, c.w, d.w);
  square[0] = (real4)(ab_low.lo, cd_low.lo);
  square[1] = (real4)(ab_low.hi, cd_low.hi);
  square[2] = (real4)(ab_high.lo, cd_high.lo);
  square[3] = (real4)(ab_high.hi, cd_high.hi);
#endif
}

// LANES vectors of reals. Each round of unzipping turns one bit of the lane into one of the vector.
INLINE void transpose_lanes(private lanes *square) {
  // Unrolled, the rounds take LLVM a quarter of a second to combine.
#pragma nounroll
  for (int bit = 1; bit < LANES; bit *= 2) {
    lanes unzipped[LANES];
#pragma unroll
    for (int i = 0; i < LANES / 2; i++) {
      unzipped[i] = (lanes)(square[2 * i].even, square[2 * i + 1].even);
      unzipped[i + LANES / 2] = (lanes)(square[2 * i].odd, square[2 * i + 1].odd);
    }
#pragma unroll
    for (int i = 0; i < LANES; i++)
      square[i] = unzipped[i];
  }
}

#endif
