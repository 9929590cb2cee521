// to = alpha from, where `from` has a structure and `to` is column-major. A work-group takes
// `share` tiles.
#include "copy.h"
#include "cpu/transpose.h"

struct copy {
  number alpha;
  global const void *from;
  global void *to;
  struct structured_view view;
  index_t row, column, first, leading;
};

INLINE real4 load_four_from(global const void *from, index_t i) {
  return WIDE_FROM ? LOAD(REAL, 4, (global const real *)from + PARTS * i)
                   : load_four((global const stored *)from + PARTS * i);
}

INLINE void store_four_to(real4 x, global void *to, index_t i) {
  if (WIDE_TO)
    STORE(REAL, 4, x, (global real *)to + PARTS * i);
  else
    store_four(x, (global stored *)to + PARTS * i);
}

INLINE real4 scale_four(number alpha, bool conjugate, real4 x) {
#if IS_COMPLEX
  x *= conjugate ? (real4)(1, -1, 1, -1) : (real4)1;
  return is_equal(alpha, ONE) ? x : alpha.x * x + alpha.y * (real4)(-x.y, x.x, -x.w, x.z);
#else
  (void)conjugate;
  return alpha * x;
#endif
}

OUTLINE void copy_singly(private const struct copy *c, index_t top, index_t end, index_t left,
                         index_t right) {
#pragma nounroll
  for (index_t j = left; j < right; j++)
#pragma nounroll
    for (index_t i = top; i < end; i++)
      store_to(copied_element(c->alpha, c->from, c->view, c->row + i, c->column + j), c->to,
               c->first + i + j * c->leading);
}

// For a block of whole squares that lies on one side of the diagonal.
OUTLINE void copy_squares(struct copy c, index_t top, index_t end, index_t left, index_t right) {
  const struct source corner = find_source(c.view, c.row + top, c.column + left);
  const bool reads = corner.is_stored && !is_equal(c.alpha, ZERO);
  const bool turns =
      find_source(c.view, c.row + top + 1, c.column + left).index != corner.index + 1;
  for (index_t j = 0; j < right - left; j += SIDE) {
    for (index_t i = 0; i < end - top; i += SIDE) {
      index_t at = corner.index + (turns ? j + i * c.view.step : i + j * c.view.step);
      real4 square[SIDE];
#pragma unroll
      for (int line = 0; line < SIDE; line++)
        square[line] = reads ? scale_four(c.alpha, corner.conjugate,
                                          load_four_from(c.from, at + line * c.view.step))
                             : (real4)0;
      if (turns)
        transpose(square);
#pragma unroll
      for (int line = 0; line < SIDE; line++)
        store_four_to(square[line], c.to, c.first + top + i + (left + j + line) * c.leading);
    }
  }
}

OUTLINE void copy_block(private const struct copy *c, index_t top, index_t end, index_t left,
                        index_t right) {
  index_t whole_end = end - (end - top) % SIDE, whole_right = right - (right - left) % SIDE;
  if (top < whole_end)
    copy_squares(*c, top, whole_end, left, whole_right);
  if (whole_end < end)
    copy_singly(c, whole_end, end, left, whole_right);
  if (whole_right < right)
    copy_singly(c, top, end, whole_right, right);
}

// The first row at which column j meets the diagonal, within the given ones.
INLINE index_t diagonal_row(private const struct copy *c, index_t j, index_t top, index_t end) {
  return c->view.structure == IS_GENERAL ? end : greatest(top, least(end, j + c->column - c->row));
}

// Only the squares on the diagonal go an element at a time.
OUTLINE void copy_tile(private const struct copy *c, index_t top, index_t end, index_t left,
                       index_t right) {
  const index_t upper = diagonal_row(c, left, top, end), lower = diagonal_row(c, right, top, end);
  copy_block(c, top, upper, left, right);
  for (index_t j = left; upper < lower && j < right; j += SIDE) {
    const index_t next = least(j + SIDE, right);
    const index_t above = diagonal_row(c, j, top, end), below = diagonal_row(c, next, top, end);
    copy_block(c, upper, above, j, next);
    copy_singly(c, above, below, j, next);
    copy_block(c, below, lower, j, next);
  }
  copy_block(c, lower, end, left, right);
}

LONE_KERNEL void copy_matrix(index_t rows, index_t columns, index_t tile_rows, index_t tile_columns,
                             index_t share, number alpha, global const void *from,
                             struct structured_view view, index_t row, index_t column,
                             global void *to, struct matrix_view to_view) {
  const struct copy c = {alpha, from, to, view, row, column, to_view.first, to_view.column_step};
  index_t down = divide_up(rows, tile_rows), tiles = down * divide_up(columns, tile_columns);
  index_t first = (index_t)get_group_id(0) * share;
  for (index_t tile = first; tile < least(first + share, tiles); tile++) {
    index_t top = tile % down * tile_rows, left = tile / down * tile_columns;
    copy_tile(&c, top, least(top + tile_rows, rows), left, least(left + tile_columns, columns));
  }
}
