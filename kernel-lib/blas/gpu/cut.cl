// Cuts the float inputs of Hopper's gemm into bfloat16 pieces, and surveys their magnitudes.
#undef PRECISION
#define PRECISION 1
#include "hopper/pieces_plan.h"
#include "packs.h"

// A work-item has four rows of eight: whole packs of floats in either layout, and of pieces.
#define ITEM_ROWS 4
#define ITEM_DEPTH 8
#define ITEMS_ALONG (CHUNK / ITEM_DEPTH)

INLINE void load_block(private float block[ITEM_ROWS][ITEM_DEPTH], struct cutting x,
                       global const float *corner, index_t rows, index_t depth) {
  if (x.depth_step == 1) {
#pragma unroll
    for (int i = 0; i < ITEM_ROWS * ITEM_DEPTH; i += PER_PACK) {
      const int row = i / ITEM_DEPTH, along = i % ITEM_DEPTH;
      const pack four =
          load_pack(corner + row * x.row_step + along, 1, row < rows ? depth - along : 0);
#pragma unroll
      for (int e = 0; e < PER_PACK; e++)
        block[row][along + e] = four.at[e];
    }
  } else {
#pragma unroll
    for (int along = 0; along < ITEM_DEPTH; along++) {
      const pack four = load_pack(corner + along * x.depth_step, 1, along < depth ? rows : 0);
#pragma unroll
      for (int row = 0; row < ITEM_ROWS; row++)
        block[row][along] = four.at[row];
    }
  }
}

// Takes the nearest bfloat16s, and leaves the rest, which is exact.
INLINE uint4 take_piece(private float *rest) {
  uint bits[ITEM_DEPTH];
#pragma unroll
  for (int i = 0; i < ITEM_DEPTH; i++) {
    bits[i] = (as_uint(rest[i]) + 0x8000) & 0xffff0000;
    rest[i] -= as_float(bits[i]);
  }
  return (uint4)(bits[0], bits[2], bits[4], bits[6]) >> 16 |
         (uint4)(bits[1], bits[3], bits[5], bits[7]);
}

INLINE struct extremes cut_block(struct cutting x, index_t k, uint index, global const float *from,
                                 global ushort *to) {
  const uint item = (uint)get_local_id(0), chunks = (uint)divide_up(k, CHUNK);
  const uint bands = (uint)divide_up(x.rows, CUT_ROWS), chunk = index % chunks;
  const index_t member = index / chunks / bands, along = item % ITEMS_ALONG * ITEM_DEPTH;
  const index_t top = index / chunks % bands * CUT_ROWS + item / ITEMS_ALONG * ITEM_ROWS;
  const index_t depth = chunk * CHUNK + along;
  float block[ITEM_ROWS][ITEM_DEPTH];
  load_block(block, x,
             from + x.first + member * x.batch_step + top * x.row_step + depth * x.depth_step,
             x.rows - top, k - depth);

  struct extremes found = {0, 0};
  to += x.to_first + (member * x.rows + top) * length_in_pieces(k) + chunk * CHUNK * FLOAT_PIECES +
        along;
#pragma unroll
  for (int row = 0; row < ITEM_ROWS; row++, to += length_in_pieces(k)) {
#pragma unroll
    for (int i = 0; i < ITEM_DEPTH; i++) {
      const uint magnitude = as_uint(block[row][i]) & 0x7fffffff;
      found.greatest = max(found.greatest, magnitude);
      found.negated_least = max(found.negated_least, -magnitude);
    }
    if (top + row < x.rows) {
      global uint4 *lines = (global uint4 *)to;
      lines[HIGH_PIECE * ITEMS_ALONG] = take_piece(block[row]);
      lines[MIDDLE_PIECE * ITEMS_ALONG] = take_piece(block[row]);
      lines[LOW_PIECE * ITEMS_ALONG] = take_piece(block[row]);
    }
  }
  return found;
}

// If b is a's transpose, it has a count of 0, and a's pieces serve for both.
GROUP_KERNEL void cut(index_t k, struct cutting of_a, global const float *a, struct cutting of_b,
                      global const float *b, global ushort *to, global struct survey *survey) {
  local struct extremes all;
  const bool leads = get_local_id(0) == 0;
  if (leads)
    all = (struct extremes){0, 0};
  barrier(CLK_LOCAL_MEM_FENCE);

  // The host keeps the pieces few enough for one dimension.
  const uint index = (uint)get_group_id(0), in_a = (uint)cutting_groups(of_a, k);
  const bool is_a = index < in_a;
  const struct extremes found =
      cut_block(is_a ? of_a : of_b, k, is_a ? index : index - in_a, is_a ? a : b, to);
  atomic_max(&all.greatest, found.greatest);
  atomic_max(&all.negated_least, found.negated_least);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (leads && is_a) {
    atomic_max(&survey->a.greatest, all.greatest);
    atomic_max(&survey->a.negated_least, all.negated_least);
  }
  if (leads && (!is_a || !of_b.count)) {
    atomic_max(&survey->b.greatest, all.greatest);
    atomic_max(&survey->b.negated_least, all.negated_least);
  }
}
