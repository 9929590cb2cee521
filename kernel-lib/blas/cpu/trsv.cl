// x = inverse(a) x by substitution, in one work-item that reads a in the order of memory: a few
// columns at a time, whose rows on the diagonal go an element at a time.
#include "cpu/columns.h"

// The unknowns from j on, of which `values` holds the right-hand sides.
INLINE void solve_block(global const stored *a, struct structured_view view, index_t j, int count,
                        private number *values) {
  const struct structured_view strict = off_diagonal(view);
#pragma nounroll
  for (int step = 0; step < count; step++) {
    const index_t n = is_lower(view) ? step : count - 1 - step;
    const index_t top = greatest(0, top_row(strict, j + n) - j);
    const index_t end = least(count, end_row(strict, j + n) - j);
    global const stored *column = a + PARTS * (column_start(view, j + n) + j);
    number value = values[n];
#pragma nounroll
    for (index_t i = top; view.transposed && i < end; i++)
      value -= multiply(conjugate_if(view.conjugate, load_number(column, i)), values[i]);
    if (view.structure != IS_UNIT_TRIANGULAR)
      value = divide(value, conjugate_if(view.conjugate, load_number(column, n)));
    values[n] = value;
#pragma nounroll
    for (index_t i = top; !view.transposed && i < end; i++)
      values[i] -= multiply(conjugate_if(view.conjugate, load_number(column, i)), value);
  }
}

LONE_KERNEL void trsv(global const stored *a, struct structured_view view, global real *x,
                      index_t x_first) {
  x += PARTS * x_first;
  const struct columns times_x = {a, view, 0, x, 0, true, false, view.conjugate};
  const struct columns from_x = {a, view, x, 0, view.rows, true, view.conjugate, false};
  const bool is_above = view.above != 0;
  const index_t blocks = divide_up(view.rows, STREAMS);
  for (index_t step = 0; step < blocks; step++) {
    const index_t j = (is_lower(view) ? step : blocks - 1 - step) * STREAMS;
    const int count = (int)least(STREAMS, view.rows - j);
    const index_t top = is_above ? 0 : j + count, end = is_above ? j : view.rows;
    number values[STREAMS] = {0};
    if (view.transposed)
      add_columns(&times_x, j, count, top, end, values);
#pragma nounroll
    for (int n = 0; n < count; n++)
      values[n] = load_wide(x, j + n) - values[n];
    solve_block(a, view, j, count, values);
#pragma nounroll
    for (int n = 0; n < count; n++) {
      store_wide(values[n], x, j + n);
      values[n] = -values[n];
    }
    if (!view.transposed)
      add_columns(&from_x, j, count, top, end, values);
  }
}
