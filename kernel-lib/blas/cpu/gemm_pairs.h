// The micro-kernel for pairs of bfloat16s in vectors, which takes a micro-tile eight columns at a
// time: on AVX-512 BF16, or widened to floats, which keeps subnormals.
#ifndef DEMICL_GEMM_PAIRS_H
#define DEMICL_GEMM_PAIRS_H

#define PASS_COLUMNS 8

// It is assembly because pocl compiles for a CPU model, which need not list the instruction.
INLINE lanes add_pair_products(lanes sum, uint16 a, uint16 b, const bool widens) {
#if MATRIX_UNIT == UNIT_AVX512_BF16
  if (!widens) {
    __asm__("vdpbf16ps %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
  }
#endif
  (void)widens;
  sum += as_float16(a & 0xffff0000) * as_float16(b & 0xffff0000);
  return sum + as_float16(a << 16) * as_float16(b << 16);
}

INLINE void multiply_columns(private micro_tile result, const int vectors, int first,
                             const bool widens, private const struct panels *panels) {
  global const slab *a = (global const slab *)panels->a, *b = (global const slab *)panels->b;
  lanes sums[PASS_COLUMNS][2] = {0};
  for (index_t left = panels->depth; left > 0; left -= UNIT_DEPTH, a++, b++) {
#pragma nounroll
    for (int planes = 0; planes < PLANES * PLANES; planes++) {
      global const uint *columns =
          (global const uint *)&(*b)[first / 16][planes % PLANES][first % 16];
#pragma unroll 2
      for (int step = 0; step < 16; step++)
#pragma unroll
        for (int j = 0; j < PASS_COLUMNS; j++)
#pragma unroll
          for (int v = 0; v < 2; v++)
            if (v < vectors)
              sums[j][v] = add_pair_products(sums[j][v], (*a)[v][planes / PLANES][step],
                                             columns[16 * j + step], widens);
    }
  }
#pragma unroll
  for (int j = 0; j < PASS_COLUMNS; j++)
#pragma unroll
    for (int v = 0; v < 2; v++)
      result[first + j][v] = sums[j][v];
}

INLINE void multiply_pairs(private micro_tile result, struct carry carry, const bool widens,
                           private const struct panels *panels) {
  for (int first = 0; first < panels->columns; first += PASS_COLUMNS) {
    if (panels->rows > 16)
      multiply_columns(result, 2, first, widens, panels);
    else
      multiply_columns(result, 1, first, widens, panels);
  }
  carry_sums(carry, *result, 2 * panels->columns);
}

#endif
