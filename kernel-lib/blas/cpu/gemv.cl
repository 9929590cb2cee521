// y = alpha a x + beta y, where x and y have VECTORS columns, for each of a batch. A task is `band`
// whole rows, so no sum depends on the thread count.
#include "cpu/products.h"
#include "cpu/team.h"

#ifndef VECTORS
#define VECTORS 1
#endif
#ifndef STREAMS
// Rows or columns read side by side.
#define STREAMS 4
#endif
// The rows whose sums, for one vector, fit in half of a first-level cache.
#define BLOCK_VECTORS (16384 / (int)sizeof(lanes))
#define BLOCK_ROWS ((index_t)BLOCK_VECTORS * PER_VECTOR)

// One product. x and y may have any steps.
struct gemv {
  index_t n, ahead;
  number alpha, beta;
  global const stored *a, *x;
  global c_stored *y;
  struct matrix_view a_view, x_view, y_view;
};

INLINE void finish_row(private const struct gemv *gemv, index_t row, int v, number sum) {
  update_c(scale(gemv->alpha, sum), gemv->beta, gemv->y,
           row * gemv->y_view.row_step + v * gemv->y_view.column_step);
}

INLINE lanes load_stream(private const struct gemv *gemv, global const stored *p) {
  if (gemv->ahead)
    PREFETCH_FOR_LATER(p + PARTS * gemv->ahead);
  return load_lanes(p);
}

INLINE global const stored *vector_at(private const struct gemv *gemv, index_t j, int v) {
  return gemv->x + PARTS * (j * gemv->x_view.row_step + v * gemv->x_view.column_step);
}

// Adds the products of the columns from j to n. Rows past `end` repeat the last one, and are thrown
// away.
INLINE void add_rows(private const struct gemv *gemv, private total totals[STREAMS][VECTORS],
                     index_t first, index_t end, index_t j, index_t n) {
  const index_t step = gemv->x_view.row_step, leading = gemv->a_view.row_step;
  global const stored *rows[STREAMS];
#pragma unroll
  for (int r = 0; r < STREAMS; r++)
    rows[r] = gemv->a + PARTS * least(first + r, end - 1) * leading;

  struct products sums[STREAMS][VECTORS] = {0};
  for (; step == 1 && n - j >= PER_VECTOR; j += PER_VECTOR) {
    lanes terms[STREAMS];
#pragma unroll
    for (int r = 0; r < STREAMS; r++)
      terms[r] = load_stream(gemv, rows[r] + PARTS * j);
#pragma unroll
    for (int v = 0; v < VECTORS; v++) {
      const lanes factors = load_lanes(vector_at(gemv, 0, v) + PARTS * j);
#pragma unroll
      for (int r = 0; r < STREAMS; r++)
        add_products(&sums[r][v], terms[r], factors);
    }
  }
  struct products rest[STREAMS][VECTORS];
#pragma unroll
  for (int i = 0; i < STREAMS * VECTORS; i++)
    rest[i / VECTORS][i % VECTORS] = sums[i / VECTORS][i % VECTORS];
  const index_t height = least(STREAMS, end - first);
#pragma nounroll
  for (int v = 0; v < VECTORS; v++) {
    for (index_t p = j; p < n; p += PER_VECTOR) {
      const lanes factors = gather(vector_at(gemv, p, v), step, n - p);
#pragma nounroll
      for (int r = 0; r < height; r++) {
        global const stored *terms = gemv->a + PARTS * ((first + r) * leading + p);
        add_products(&rest[r][v], n - p < PER_VECTOR ? load_some(terms, n - p) : load_lanes(terms),
                     factors);
      }
    }
#pragma nounroll
    for (int r = 0; r < height; r++)
      totals[r][v] += widened(total_of(rest[r][v], gemv->a_view.conjugate, gemv->x_view.conjugate));
  }
}

OUTLINE void multiply_rows(private const struct gemv *gemv, index_t first, index_t end) {
  total totals[STREAMS][VECTORS] = {0};
  for (index_t j = 0; j < gemv->n; j += SHORT_SUM)
    add_rows(gemv, totals, first, end, j, least(j + SHORT_SUM, gemv->n));
#pragma nounroll
  for (int i = 0; i < least(STREAMS, end - first) * VECTORS; i++)
    finish_row(gemv, first + i / VECTORS, i % VECTORS, narrowed(totals[i / VECTORS][i % VECTORS]));
}

// conj(a) x is conj(a conj(x)), which leaves the loop over a as it is.
INLINE void add_columns(private const struct gemv *gemv, private lanes (*sums)[VECTORS],
                        index_t first, index_t rows, index_t j, const int count) {
  const index_t leading = gemv->a_view.column_step, whole = rows / PER_VECTOR;
  global const stored *corner = gemv->a + PARTS * (first + j * leading);
  number factors[STREAMS][VECTORS];
  UNROLL_WHEN_INLINED
  for (int c = 0; c < count; c++)
#pragma unroll
    for (int v = 0; v < VECTORS; v++)
      factors[c][v] = conjugate_if(gemv->a_view.conjugate != gemv->x_view.conjugate,
                                   load_number(vector_at(gemv, j + c, v), 0));
#pragma nounroll
  for (index_t i = 0; i < whole; i++) {
    lanes running[VECTORS];
#pragma unroll
    for (int v = 0; v < VECTORS; v++)
      running[v] = sums[i][v];
    UNROLL_WHEN_INLINED
    for (int c = 0; c < count; c++) {
      const lanes terms = load_stream(gemv, corner + PARTS * c * leading + i * LANES);
#pragma unroll
      for (int v = 0; v < VECTORS; v++)
        running[v] = multiply_add(factors[c][v], terms, running[v]);
    }
#pragma unroll
    for (int v = 0; v < VECTORS; v++)
      sums[i][v] = running[v];
  }
  if (rows % PER_VECTOR) {
    UNROLL_WHEN_INLINED
    for (int c = 0; c < count; c++) {
      const lanes terms =
          load_some(corner + PARTS * c * leading + whole * LANES, rows % PER_VECTOR);
#pragma unroll
      for (int v = 0; v < VECTORS; v++)
        sums[whole][v] = multiply_add(factors[c][v], terms, sums[whole][v]);
    }
  }
}

OUTLINE void multiply_columns(private const struct gemv *gemv, index_t first, index_t rows) {
  union {
    lanes vectors[BLOCK_VECTORS][VECTORS];
    number elements[BLOCK_ROWS * VECTORS];
  } sums;
  total totals[BLOCK_ROWS * VECTORS];
  // Here a lane has a whole row's terms.
  const index_t span = TERMS_A_LANE, used = divide_up(rows, PER_VECTOR) * PER_VECTOR * VECTORS;
  for (index_t i = 0; i < used; i++)
    totals[i] = 0;
  for (index_t j = 0; j < gemv->n;) {
    for (index_t i = 0; i < used; i++)
      sums.elements[i] = 0;
    index_t end = least(j + span, gemv->n);
    for (; end - j >= STREAMS; j += STREAMS)
      add_columns(gemv, sums.vectors, first, rows, j, STREAMS);
    for (; j < end; j++)
      add_columns(gemv, sums.vectors, first, rows, j, 1);
    for (index_t i = 0; i < used; i++)
      totals[i] += widened(sums.elements[i]);
  }
#pragma nounroll
  for (int v = 0; v < VECTORS; v++)
#pragma nounroll
    for (index_t i = 0; i < rows; i++) {
      // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): `used` covers these rows.
      const total sum = totals[(i / PER_VECTOR * VECTORS + v) * PER_VECTOR + i % PER_VECTOR];
      finish_row(gemv, first + i, v, conjugate_if(gemv->a_view.conjugate, narrowed(sum)));
    }
}

// The shape's b is x, and its c is y. Unless `ahead` is 0, a is prefetched that far on.
LONE_KERNEL void gemv(struct gemm_shape shape, index_t band, index_t ahead, number alpha,
                      global const stored *a, global const stored *x, number beta,
                      global c_stored *y, volatile global uint *counters) {
  const index_t bands = divide_up(shape.m, band);
  struct team team = join_team(counters, shape.count * bands);
  for (index_t task; (task = next_task(&team)) >= 0;) {
    const index_t member = task / bands, first = task % bands * band;
    const index_t end = least(first + band, shape.m);
    const struct gemv gemv = {shape.k,
                              ahead,
                              alpha,
                              beta,
                              a + PARTS * (shape.a.first + member * shape.a.batch_step),
                              x + PARTS * (shape.b.first + member * shape.b.batch_step),
                              y + PARTS * (shape.c.first + member * shape.c.batch_step),
                              shape.a,
                              shape.b,
                              shape.c};
    if (shape.a.column_step == 1) {
      for (index_t row = first; row < end; row += STREAMS)
        multiply_rows(&gemv, row, end);
    } else {
      for (index_t row = first; row < end; row += BLOCK_ROWS)
        multiply_columns(&gemv, row, least(BLOCK_ROWS, end - row));
    }
  }
}
