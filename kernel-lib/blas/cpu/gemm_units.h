// The micro-kernels and the packer for x86's matrix units, AMX and AVX-512 BF16.
//
// Both multiply pairs of bfloat16s that are neighbours along k, and add to floats. They share one
// format: squares of 16 x 16 pairs, which are AMX's tiles. A square of a has a vector for each
// pair of steps, and one of b has a vector for each column. A panel has two squares across.
//
// A half is the exact sum of two bfloat16s, so it takes two planes of squares, and four products.
//
// The units read and write a subnormal as 0. So a panel of bfloat16s notes its least exponent, and
// two panels whose product could meet a subnormal are left to the vector unit.
#ifndef DEMICL_GEMM_UNITS_H
#define DEMICL_GEMM_UNITS_H

#include "cpu/gemm_pieces.h"

#define MICRO_ROWS (MICRO_VECTORS * LANES)
#define MICRO_COLUMNS MICRO_REALS
#define CARRIED_VECTORS (MICRO_COLUMNS * MICRO_VECTORS + 1)
#define PLANES (IS_HALF ? 2 : 1)

typedef lanes micro_tile[MICRO_COLUMNS][2];
typedef uint16 square[16];
// UNIT_DEPTH steps of a panel.
typedef square slab[2][PLANES];

INLINE index_t panel_size(int width, index_t depth) {
  return width * divide_up(depth, UNIT_DEPTH) * (UNIT_DEPTH / 2 * PLANES) + PANEL_SLACK;
}

// For each bfloat16 of a vector, its magnitude's bits times -2. The greatest of these belongs to
// the least magnitude that is not 0.
typedef ushort smallness __attribute__((ext_vector_type(32)));

// In a panel's slack: while it is packed, the greatest smallness in each lane, and then the result.
union note {
  smallness lanes;
  int least_exponent;
};

INLINE global union note *note_of(global const real *panel, index_t depth) {
  return (global union note *)(panel + panel_size(32, depth) - PANEL_SLACK);
}

INLINE void finish_note(global union note *note) {
  ushort greatest = 0;
#pragma unroll
  for (int i = 0; i < 32; i++)
    greatest = note->lanes[i] > greatest ? note->lanes[i] : greatest;
  note->least_exponent = greatest ? ((ushort)-greatest >> 8) - 127 : 127;
}

INLINE lanes column_sums(private micro_tile sums, int j, int v, bool conjugate_a,
                         bool conjugate_b) {
  (void)conjugate_a, (void)conjugate_b;
  return sums[j][v];
}

// The high parts of two vectors of floats, as pairs.
INLINE uint16 pairs_of(float16 first, float16 second) {
  return as_uint16(first) >> 16 | (as_uint16(second) & 0xffff0000);
}

// Both parts have x's sign, and neither is 0 unless x is. An infinity in the other operand then
// gives four equal infinities, where a zero part would give a NaN.
INLINE float16 split_half(float16 x, private float16 *low) {
  float16 high = as_float16(as_uint16(x) & 0xffff0000), rest = x - high;
  int16 has_rest = rest<0 | rest> 0;
  *low = has_rest ? rest : x / 2;
  return has_rest ? high : x / 2;
}

INLINE void store_pairs(uint16 pairs, global square *planes, int i) {
#if IS_HALF
  float16 first_low, first = split_half(widen_bits16(convert_ushort16(pairs)), &first_low);
  float16 second_low, second = split_half(widen_bits16(convert_ushort16(pairs >> 16)), &second_low);
  planes[0][i] = pairs_of(first, second);
  planes[1][i] = pairs_of(first_low, second_low);
#else
  planes[0][i] = pairs;
#endif
}

// A square's vectors run along k if its lines do, and otherwise across the lines.
INLINE uint16 load_pairs(global const ushort *corner, index_t pitch, const bool along_k, int i) {
  if (along_k)
    return LOAD(uint, 16, corner + i * pitch);
  return convert_uint16(LOAD(ushort, 16, corner + 2 * i * pitch)) |
         convert_uint16(LOAD(ushort, 16, corner + (2 * i + 1) * pitch)) << 16;
}

INLINE void pack_square(global square *planes, global union note *note, global const ushort *corner,
                        index_t pitch, const bool along_k, const bool transposes) {
  lanes pairs[16];
#pragma unroll
  for (int i = 0; i < 16; i++)
    pairs[i] = as_float16(load_pairs(corner, pitch, along_k, i));
  if (IS_BFLOAT16) {
    smallness greatest = note->lanes;
#pragma unroll
    for (int i = 0; i < 16; i++) {
      const smallness each = __builtin_astype(pairs[i], smallness) * (ushort)-2;
      greatest = each > greatest ? each : greatest;
    }
    note->lanes = greatest;
  }
  if (transposes)
    transpose_lanes(pairs);
#pragma unroll
  for (int i = 0; i < 16; i++)
    store_pairs(as_uint16(pairs[i]), planes, i);
}

// At an edge, the square's elements go first to its own place, among zeros. Returns their pitch.
OUTLINE index_t stage_edge(global square *staged, global const ushort *corner, index_t pitch,
                           index_t length, index_t runs, index_t staged_pitch) {
  for (int i = 0; i < 16; i++)
    (*staged)[i] = 0;
  for (index_t run = 0; run < runs; run++) {
    global ushort *to = (global ushort *)staged + run * staged_pitch;
#pragma nounroll
    for (index_t i = 0; i < length; i += 16)
      STORE(ushort, 16, load_bits_between(corner + run * pitch + i, 0, length - i), to + i);
  }
  return staged_pitch;
}

// Reads along memory, and leaves out a square that has no lines.
INLINE void pack_squares(global real *packed, struct lines lines, const bool along_k,
                         const bool transposes) {
  const index_t across = divide_up(lines.count, 16), deep = divide_up(lines.depth, UNIT_DEPTH);
  const index_t size = panel_size(32, lines.depth);
#pragma nounroll
  for (index_t panel = 0; IS_BFLOAT16 && 2 * panel < across; panel++)
    note_of(packed + panel * size, lines.depth)->lanes = 0;
  for (index_t outer = 0; outer < (along_k ? across : deep); outer++) {
    for (index_t inner = 0; inner < (along_k ? deep : across); inner++) {
      const index_t group = along_k ? outer : inner, turn = along_k ? inner : outer;
      const index_t count = least(16, lines.count - 16 * group);
      const index_t depth = least(UNIT_DEPTH, lines.depth - UNIT_DEPTH * turn);
      global real *panel = packed + (group >> 1) * size;
      global square *planes = ((global slab *)panel)[turn][group & 1];
      global const ushort *corner = (global const ushort *)lines.first +
                                    16 * group * lines.line_step +
                                    UNIT_DEPTH * turn * lines.depth_step;
      index_t pitch = along_k ? lines.line_step : lines.depth_step;
      if (count < 16 || depth < UNIT_DEPTH) {
        pitch = along_k ? stage_edge(planes, corner, pitch, depth, count, UNIT_DEPTH)
                        : stage_edge(planes, corner, pitch, count, depth, 16);
        corner = (global const ushort *)planes;
      }
      pack_square(planes, note_of(panel, lines.depth), corner, pitch, along_k, transposes);
    }
  }
#pragma nounroll
  for (index_t panel = 0; IS_BFLOAT16 && 2 * panel < across; panel++)
    finish_note(note_of(packed + panel * size, lines.depth));
}

OUTLINE void pack_a(global real *packed, struct lines lines) {
  if (lines.depth_step == 1)
    pack_squares(packed, lines, true, true);
  else
    pack_squares(packed, lines, false, false);
}

OUTLINE void pack_b(global real *packed, struct lines lines) {
  if (lines.depth_step == 1)
    pack_squares(packed, lines, true, false);
  else
    pack_squares(packed, lines, false, true);
}

#include "cpu/gemm_pairs.h"
#if MATRIX_UNIT == UNIT_AMX
#include "cpu/gemm_amx.h"
#endif

// Otherwise every product, and so every sum, is a multiple of the least normal float.
INLINE bool may_meet_subnormals(private const struct panels *panels) {
  const int a = note_of(panels->a, panels->depth)->least_exponent;
  const int b = note_of(panels->b, panels->depth)->least_exponent;
  return a < -126 || b < -126 || (a - 7) + (b - 7) < -126;
}

// Sums that may be subnormal stay off the unit in later blocks too. The mark for that follows them.
INLINE bool needs_widening(struct carry carry, private const struct panels *panels) {
  global int *mark = (global int *)(carry.sums + CARRIED_VECTORS - 1);
  const bool needs = may_meet_subnormals(panels) || (carry.comes && *mark);
  if (carry.goes)
    *mark = needs;
  return needs;
}

OUTLINE void micro_kernel(private micro_tile result, struct carry carry,
                          private const struct panels *panels) {
  if (IS_BFLOAT16 && needs_widening(carry, panels)) {
    multiply_pairs(result, carry, true, panels);
    return;
  }
#if MATRIX_UNIT == UNIT_AMX
  multiply_tiles(result, carry, panels);
#else
  multiply_pairs(result, carry, false, panels);
#endif
}

#endif
