// Panels by TMA, Hopper's copy engine, which needs lines that are aligned to 16 bytes.
#ifndef DEMICL_HOPPER_TMA_H
#define DEMICL_HOPPER_TMA_H

#include "pipeline.h"

// a, or the transpose of b: `side` by k.
struct input {
  global const stored *first;
  index_t leading, batch_step;
  int side, tile_side;
  bool along_k, is_gathered, is_flat;
};

// A batch of matrices whose first axis is contiguous.
struct tensor {
  global const stored *first;
  index_t length, lines, leading, count, batch_step;
  int box_length, box_lines;
  bool is_plain;
};

// The rows of a panel from one copy to the next.
INLINE int box_pitch(struct input x) {
  return x.along_k || IS_PLAIN(x.along_k) ? x.tile_side : DEPTH;
}

// TMA is slow to fill in zeros, so rows that a narrow matrix never has are left as they were. They
// only reach sums that are not stored.
INLINE int box_rows(struct input x) {
  const int unit = x.along_k ? 1 : 16 / (int)sizeof(stored),
            rows = ((x.side < x.tile_side ? x.side : x.tile_side) + unit - 1) & -unit;
  return IS_PLAIN(x.along_k) || box_pitch(x) < rows ? box_pitch(x) : rows;
}

INLINE uint panel_bytes(struct input x, int row) {
  if (x.is_flat)
    return (uint)x.leading * LINE_BYTES;
  const int rows = x.side - row < x.tile_side ? x.side - row : x.tile_side;
  return (uint)(rows + box_pitch(x) - 1) / (uint)box_pitch(x) * (uint)box_rows(x) * LINE_BYTES;
}

// Whether 8 columns in a row start in different banks without a swizzle.
INLINE bool is_plain_when_flat(struct input x) { return x.leading / 8 % 2; }

// A flat input starts on a cache line, and is read to the end of its last one.
INLINE struct tensor tensor_of(struct input x, struct gemm_shape shape) {
  if (x.is_flat)
    return (struct tensor){x.first,
                           DEPTH,
                           divide_up((shape.k - 1) * x.leading + x.side, DEPTH),
                           DEPTH,
                           x.batch_step ? shape.count : 1,
                           x.batch_step,
                           DEPTH,
                           (int)x.leading,
                           is_plain_when_flat(x)};
  return (struct tensor){x.first,
                         PIECES > 1  ? length_in_pieces(shape.k)
                         : x.along_k ? shape.k
                                     : x.side,
                         x.along_k ? x.side : shape.k,
                         x.leading,
                         x.batch_step ? shape.count : 1,
                         x.batch_step,
                         x.along_k ? DEPTH : box_rows(x),
                         x.along_k ? box_rows(x) : DEPTH,
                         IS_PLAIN(x.along_k)};
}

// OpenCL's host never sees a buffer's address, so a warp writes the descriptor.
INLINE void describe(struct tensor x, local uint *draft, global void *descriptor) {
  uint lane = item_index() % 32, map = address_of(draft);
  draft[lane] = 0;
  meet_warp();
  if (lane == 0) {
    set_address(map, x.first);
    set_three_dimensions(map);
    set_element_type(map);
    if (!x.is_plain)
      set_swizzled(map);
    set_extent(map, 0, (uint)x.length);
    set_extent(map, 1, (uint)x.lines);
    set_extent(map, 2, (uint)x.count);
    set_stride(map, 1, (ulong)x.leading * sizeof(stored));
    set_stride(map, 2, (ulong)x.batch_step * sizeof(stored));
    set_box(map, 0, (uint)x.box_length);
    set_box(map, 1, (uint)x.box_lines);
    set_box(map, 2, 1);
    set_dense(map, 0);
    set_dense(map, 1);
    set_dense(map, 2);
  }
  meet_warp();
  publish_descriptor(descriptor, map);
}

// `at` is the panel's row, depth and member of the batch.
INLINE void load_panel(uint panel, struct input x, global const void *descriptor, int3 at,
                       uint gate) {
  at.z = x.batch_step ? at.z : 0;
  if (x.is_flat) {
    load_box(panel, descriptor, (int3)(0, (int)((uint)at.y / DEPTH * (uint)x.leading), at.z), gate);
    return;
  }
#pragma unroll
  for (int row = 0; row < x.tile_side; row += box_pitch(x), at.x += box_pitch(x))
    if (row == 0 || at.x < x.side)
      load_box(panel + (uint)row * LINE_BYTES, descriptor, x.along_k ? at.yxz : at, gate);
}

#endif
