// Floats cut into bfloat16 pieces, for the tensor cores. Shared by the host and the device.
//
// A float is the exact sum of three bfloat16s, and six of the nine products of two floats' pieces
// hold all that a float can (Henry, Tang and Heinecke, "Leveraging the bfloat16 artificial
// intelligence datatype for higher-precision computations", 2019).
#ifndef DEMICL_HOPPER_PIECES_PLAN_H
#define DEMICL_HOPPER_PIECES_PLAN_H

#include "views.h"

// A row is stored in chunks of k, each of them a line of every piece in this order.
enum { MIDDLE_PIECE, HIGH_PIECE, LOW_PIECE, FLOAT_PIECES };
enum { CHUNK = 64 };

INLINE index_t length_in_pieces(index_t k) { return divide_up(k, CHUNK) * CHUNK * FLOAT_PIECES; }

// A work-group cuts one chunk of this many rows.
enum { CUT_GROUP = 256, CUT_ROWS = 128 };

// `count` matrices of `rows` by k, and where their pieces go.
struct cutting {
  index_t rows, count;
  index_t first, row_step, depth_step, batch_step;
  index_t to_first;
};

INLINE index_t cutting_groups(struct cutting x, index_t k) {
  return x.count * divide_up(x.rows, CUT_ROWS) * divide_up(k, CHUNK);
}

// The extremes of an input's magnitudes, as bits. The least leaves out zeros, and is negated, so
// that both start as 0 and only grow.
struct extremes {
  unsigned greatest, negated_least;
};

// What the cutting found. It lies before the other counters, and its last reader clears it.
struct survey {
  struct extremes a, b;
  unsigned readers;
};
enum { SURVEY_COUNTERS = 32 };

INLINE int greatest_exponent(struct extremes x) { return (int)(x.greatest >> 23) - 127; }
INLINE int least_exponent(struct extremes x) {
  return x.negated_least ? (int)(-x.negated_least >> 23) - 127 : 127;
}

// No piece and no product of pieces that counts may be subnormal, and neither a rounded piece nor a
// chunk's sum may overflow. That rules out infinities and NaNs too.
INLINE bool pieces_can_carry(struct extremes a, struct extremes b) {
  const int lowest = -126 + 23;
  return least_exponent(a) >= lowest && least_exponent(b) >= lowest &&
         least_exponent(a) + least_exponent(b) >= lowest && greatest_exponent(a) < 127 &&
         greatest_exponent(b) < 127 && greatest_exponent(a) + greatest_exponent(b) < 119;
}

#endif
