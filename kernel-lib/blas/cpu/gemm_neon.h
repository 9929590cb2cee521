// The micro-kernel for NEON, whose fused multiply-add takes a factor from any lane of a register.
// So a step of a packed b is loaded as it lies, and nothing is broadcast. 24 registers hold the
// sums, 4 a step of a, and 2 or 3 one of b.
#ifndef DEMICL_GEMM_NEON_H
#define DEMICL_GEMM_NEON_H

// With more, LLVM loads so far ahead that it spills a sum.
#define STEPS_A_TURN 1

INLINE void multiply_packed(private micro_tile result, struct panels panels) {
  micro_tile sums = {0};
#pragma nounroll
  for (index_t left = panels.depth; left > 0; left--) {
    real4 first = LOAD(REAL, 4, panels.b);
    real2 last = LOAD(REAL, 2, panels.b + 4);
#pragma unroll
    for (int j = 0; j < MICRO_REALS; j++)
#pragma unroll
      for (int v = 0; v < MICRO_VECTORS; v++)
        sums[j][v] += LOAD(REAL, LANES, panels.a + v * LANES) * (j < 4 ? first[j] : last[j - 4]);
    panels.a += panels.a_step;
    panels.b += panels.b_step;
  }
#pragma unroll
  for (int j = 0; j < MICRO_REALS; j++)
#pragma unroll
    for (int v = 0; v < MICRO_VECTORS; v++)
      result[j][v] = sums[j][v];
}

#endif
