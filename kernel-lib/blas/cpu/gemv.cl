// y = alpha a x + beta y. A task is `band` whole rows, so no sum depends on the thread count.
#include "cpu/products.h"
#include "cpu/team.h"

// Rows or columns read side by side.
#define STREAMS (IS_COMPLEX ? 4 : 8)
// The rows whose sums fit in half of a first-level cache.
#define BLOCK_VECTORS (16384 / (int)sizeof(lanes))

struct gemv {
  index_t n;
  number alpha, beta;
  global const stored *a, *x;
  global c_stored *y;
  struct matrix_view a_view;
  struct vector_view x_view, y_view;
};

INLINE void finish_row(private const struct gemv *gemv, index_t row, number sum) {
  update_c(scale(gemv->alpha, sum), gemv->beta, gemv->y,
           gemv->y_view.first + row * gemv->y_view.step);
}

// Adds the products of the columns from j to n. Rows past `end` repeat the last one, and are thrown
// away.
INLINE void add_rows(private const struct gemv *gemv, private total *totals, index_t first,
                     index_t end, index_t j, index_t n) {
  index_t step = gemv->x_view.step;
  global const stored *x = gemv->x + PARTS * gemv->x_view.first, *rows[STREAMS];
#pragma unroll
  for (int r = 0; r < STREAMS; r++)
    rows[r] =
        gemv->a + PARTS * (gemv->a_view.first + least(first + r, end - 1) * gemv->a_view.row_step);

  struct products sums[STREAMS] = {0};
  for (; step == 1 && n - j >= PER_VECTOR; j += PER_VECTOR) {
    lanes factors = load_lanes(x + PARTS * j);
#pragma unroll
    for (int r = 0; r < STREAMS; r++)
      add_products(&sums[r], load_lanes(rows[r] + PARTS * j), factors);
  }
  struct products rest[STREAMS];
#pragma unroll
  for (int r = 0; r < STREAMS; r++)
    rest[r] = sums[r];
  for (; j < n; j += PER_VECTOR) {
    lanes factors = gather(x + PARTS * j * step, step, n - j);
    for (int r = 0; r < least(STREAMS, end - first); r++)
      add_products(&rest[r],
                   read_lanes(gemv->a + PARTS * (gemv->a_view.first +
                                                 (first + r) * gemv->a_view.row_step + j),
                              1, n - j),
                   factors);
  }
  for (int r = 0; r < least(STREAMS, end - first); r++)
    totals[r] += widened(total_of(rest[r], gemv->a_view.conjugate, gemv->x_view.conjugate));
}

OUTLINE void multiply_rows(private const struct gemv *gemv, index_t first, index_t end) {
  total totals[STREAMS] = {0};
  for (index_t j = 0; j < gemv->n; j += SHORT_SUM)
    add_rows(gemv, totals, first, end, j, least(j + SHORT_SUM, gemv->n));
  for (int r = 0; r < least(STREAMS, end - first); r++)
    finish_row(gemv, first + r, narrowed(totals[r]));
}

// conj(a) x is conj(a conj(x)), which leaves the loop over a as it is.
INLINE void add_columns(private const struct gemv *gemv, private lanes *sums, index_t first,
                        index_t rows, index_t j, const int count) {
  global const stored *columns[STREAMS];
  number factors[STREAMS];
  UNROLL_WHEN_INLINED
  for (int c = 0; c < count; c++) {
    columns[c] =
        gemv->a + PARTS * (gemv->a_view.first + first + (j + c) * gemv->a_view.column_step);
    factors[c] = conjugate_if(gemv->a_view.conjugate, load_element(gemv->x, gemv->x_view, j + c));
  }
  index_t whole = rows / PER_VECTOR;
  for (index_t v = 0; v < whole; v++) {
    lanes sum = sums[v];
    UNROLL_WHEN_INLINED
    for (int c = 0; c < count; c++)
      sum = multiply_add(factors[c], load_lanes(columns[c] + v * LANES), sum);
    sums[v] = sum;
  }
  if (rows % PER_VECTOR) {
    UNROLL_WHEN_INLINED
    for (int c = 0; c < count; c++)
      sums[whole] = multiply_add(
          factors[c], gather(columns[c] + whole * LANES, 1, rows % PER_VECTOR), sums[whole]);
  }
}

OUTLINE void multiply_columns(private const struct gemv *gemv, index_t first, index_t rows) {
  union {
    lanes vectors[BLOCK_VECTORS];
    number elements[BLOCK_VECTORS * PER_VECTOR];
  } sums;
  total totals[BLOCK_VECTORS * PER_VECTOR];
  // Here a lane has a whole row's terms.
  const index_t span = TERMS_A_LANE;
  for (index_t i = 0; i < rows; i++)
    totals[i] = 0;
  for (index_t j = 0; j < gemv->n;) {
    for (index_t v = 0; v < divide_up(rows, PER_VECTOR); v++)
      sums.vectors[v] = 0;
    index_t end = least(j + span, gemv->n);
    for (; end - j >= STREAMS; j += STREAMS)
      add_columns(gemv, sums.vectors, first, rows, j, STREAMS);
    for (; j < end; j++)
      add_columns(gemv, sums.vectors, first, rows, j, 1);
    for (index_t i = 0; i < rows; i++)
      totals[i] += widened(sums.elements[i]);
  }
  for (index_t i = 0; i < rows; i++)
    finish_row(gemv, first + i, conjugate_if(gemv->a_view.conjugate, narrowed(totals[i])));
}

LONE_KERNEL void gemv(index_t m, index_t n, index_t band, number alpha, global const stored *a,
                      struct matrix_view a_view, global const stored *x, struct vector_view x_view,
                      number beta, global c_stored *y, struct vector_view y_view,
                      volatile global uint *counters) {
  const struct gemv gemv = {n, alpha, beta, a, x, y, a_view, x_view, y_view};
  const index_t block = (index_t)BLOCK_VECTORS * PER_VECTOR;
  struct team team = join_team(counters, divide_up(m, band));
  for (index_t first; (first = next_task(&team) * band) >= 0;) {
    const index_t end = least(first + band, m);
    if (a_view.column_step == 1) {
      for (index_t row = first; row < end; row += STREAMS)
        multiply_rows(&gemv, row, end);
    } else {
      for (index_t row = first; row < end; row += block)
        multiply_columns(&gemv, row, least(block, end - row));
    }
  }
}
