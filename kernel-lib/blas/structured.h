// Reading a matrix through its structure, an element at a time.
#ifndef DEMICL_STRUCTURED_H
#define DEMICL_STRUCTURED_H

#include "element.h"

// What an element is: a stored one, which may need adjusting, or else a constant.
struct source {
  index_t index;
  bool is_stored, is_one, conjugate, is_real;
};

INLINE bool is_in_band(struct structured_view a, index_t i, index_t j) {
  return i - j <= a.below && j - i <= a.above;
}

INLINE struct source find_source(struct structured_view a, index_t row, index_t column) {
  index_t i = a.transposed ? column : row, j = a.transposed ? row : column;
  bool mirrors = is_mirrored(a) && !is_in_band(a, i, j), hermitian = a.structure == IS_HERMITIAN;
  index_t stored_i = mirrors ? j : i, stored_j = mirrors ? i : j;
  bool is_one = i == j && a.structure == IS_UNIT_TRIANGULAR;
  return (struct source){column_start(a, stored_j) + stored_i,
                         !is_one && is_in_band(a, stored_i, stored_j), is_one,
                         (a.conjugate != 0) != (mirrors && hermitian), hermitian && i == j};
}

INLINE number adjusted(struct source source, number stored_value) {
  return source.is_real ? real_part(stored_value) : conjugate_if(source.conjugate, stored_value);
}

INLINE number structured_element(global const stored *p, struct structured_view a, index_t row,
                                 index_t column) {
  struct source source = find_source(a, row, column);
  if (!source.is_stored)
    return source.is_one ? ONE : ZERO;
  return adjusted(source, load_number(p, source.index));
}

INLINE number diagonal_element(global const stored *p, struct structured_view a, index_t i) {
  if (a.structure == IS_UNIT_TRIANGULAR)
    return ONE;
  const number element = load_number(p, column_start(a, i) + i);
  return a.structure == IS_HERMITIAN ? real_part(element) : conjugate_if(a.conjugate, element);
}

// A row's elements that may not be zero start at the first of these, and end before the second.
INLINE index_t left_column(struct structured_view a, index_t row) {
  return greatest(0, row - (is_mirrored(a) ? a.below + a.above : a.transposed ? a.above : a.below));
}
INLINE index_t end_column(struct structured_view a, index_t row) {
  return least(a.transposed ? a.rows : a.columns, row + 1 +
                                                      (is_mirrored(a) ? a.below + a.above
                                                       : a.transposed ? a.below
                                                                      : a.above));
}

// The same stored elements, less the diagonal.
INLINE struct structured_view off_diagonal(struct structured_view a) {
  if (a.above == 0)
    a.above = -1;
  else
    a.below = -1;
  return a;
}

#endif
