// y = alpha a x + beta y, for a structured a: from a GPU's tiles, or else from a itself. Each
// work-item takes runs of rows.
#include "mv_plan.h"
#include "structured.h"

INLINE number row_times_x(global const stored *a, struct structured_view view,
                          global const stored *x, struct vector_view x_view, index_t i) {
  number sum = ZERO;
#pragma nounroll
  for (index_t j = left_column(view, i); j < end_column(view, i); j++)
    sum += scale(structured_element(a, view, i, j), load_element(x, x_view, j));
  return sum;
}

// A GPU waits once for this many partial sums.
#define AT_ONCE 16

INLINE number sum_over_strips(struct mv_plan plan, struct structured_view a,
                              global const number *partial, index_t i) {
  index_t left = greatest(0, i - a.below), right = least(a.columns - 1, i + a.above);
  index_t last = left <= right ? right / plan.strip_columns : -1;
  number sum = ZERO;
  for (index_t strip = left / plan.strip_columns; strip <= last;) {
#pragma unroll
    for (int n = 0; n < AT_ONCE; n++, strip++)
      sum += strip <= last ? partial[strip * plan.window + i - strip_top(plan, a, strip)] : ZERO;
  }
  return conjugate_if(plan.conjugates_rows, sum);
}

INLINE number sum_over_bands(struct mv_plan plan, struct structured_view a,
                             global const number *partial, index_t j) {
  index_t strip = j / plan.strip_columns;
  index_t rows = strip_end(plan, a, strip) - strip_top(plan, a, strip);
  number sum = ZERO;
  for (index_t band = 0; band * plan.band_rows < rows;) {
#pragma unroll
    for (int n = 0; n < AT_ONCE; n++, band++)
      sum += band * plan.band_rows < rows ? partial[plan.column_sums + band * a.columns + j] : ZERO;
  }
  return sum;
}

SHARED_KERNEL void finish_mv(index_t n, index_t run, struct mv_plan plan, number alpha,
                             global const stored *a, struct structured_view view,
                             global const stored *x, struct vector_view x_view,
                             global const number *partial, number beta, global stored *y,
                             struct vector_view y_view) {
  for (index_t first = (index_t)get_global_id(0) * run; first < n;
       first += (index_t)get_global_size(0) * run) {
    for (index_t i = first; i < least(first + run, n); i++) {
      number sum = ZERO;
      if (!plan.strips)
        sum = row_times_x(a, view, x, x_view, i);
      else if (view.structure != IS_GENERAL)
        sum = scale(diagonal_element(a, view, i), load_element(x, x_view, i));
      if (plan.strips && plan.sums_rows)
        sum += sum_over_strips(plan, view, partial, i);
      if (plan.strips && plan.sums_columns)
        sum += sum_over_bands(plan, view, partial, i);
      update(scale(alpha, sum), beta, y, y_view.first + i * y_view.step);
    }
  }
}
