// How the Hopper gemm's sums get into c.
#ifndef DEMICL_HOPPER_OUTPUT_H
#define DEMICL_HOPPER_OUTPUT_H

#include "pipeline.h"

// Where a job's sums go: the corner of its tile.
struct output {
  global stored *c;
  index_t leading;
  int rows, columns; // from the corner to the matrix's edges
  real alpha, beta;
  // The first column's part of a LOWER triangle starts at this row, and an UPPER one's ends before
  // it.
  int triangle, diagonal, row_shift;
  bool is_wide;  // c is float, though `stored` is narrow
  bool is_plain; // the tile is aligned, and all of it is written
};

INLINE global stored *address_in(struct output out, index_t offset) {
  return out.c + (out.is_wide ? 2 * offset : offset);
}

INLINE struct output find_output(struct job job, struct gemm_shape shape, struct hopper_plan plan,
                                 real alpha, real beta, global stored *c) {
  const bool is_cut = job.row < c_top_row(shape, job.column + TILE_N - 1) ||
                      job.row + TILE_M > c_end_row(shape, job.column);
  const int edge = (job.column + (shape.c_triangle == UPPER)) << shape.row_shift;
  struct output out = {.c = c,
                       .leading = shape.c.column_step,
                       .rows = (int)shape.m - job.row,
                       .columns = (int)shape.n - job.column,
                       .alpha = alpha,
                       .beta = beta,
                       .triangle = is_cut ? (int)shape.c_triangle : WHOLE,
                       .diagonal = edge - job.row,
                       .row_shift = (int)shape.row_shift,
                       .is_wide = PIECES > 1 || (IS_NARROW && plan.c_is_wide)};
  out.c = address_in(out, shape.c.first + job.member * shape.c.batch_step + job.row +
                              job.column * out.leading);
  out.is_plain = plan.c_is_aligned && !is_cut && out.rows >= TILE_M && out.columns >= TILE_N;
  return out;
}

// The row and column of a work-item's sum number i, from those of its first. Each type defines it.
INLINE int2 place(int i);

INLINE bool is_inside(struct output out, int2 at) {
  // The rows of the place's column that are in the matrix and in its triangle. Its sums share
  // these, and each takes one comparison.
  const int edge = out.diagonal + (at.y << out.row_shift);
  const int top = out.triangle == LOWER ? edge : 0;
  const int end = out.triangle == UPPER && edge < out.rows ? edge : out.rows;
  uint rows = at.y < out.columns && top < end ? (uint)(end - top) : 0;
  __asm__("" : "+r"(rows));
  return (uint)(at.x - top) < rows;
}
INLINE global void *address_of_sum(struct output out, int2 at) {
  out.c = address_in(out, at.y * out.leading);
  return address_in(out, at.x);
}
INLINE bool is_narrow(struct output out) { return IS_NARROW && !out.is_wide; }

INLINE real load_one(struct output out, int2 at) {
  global const void *p = address_of_sum(out, at);
  return is_narrow(out) ? widen(*(global const ushort *)p) : *(global const real *)p;
}
INLINE void store_one(real x, struct output out, int2 at) {
  if (is_narrow(out))
    *(global ushort *)address_of_sum(out, at) = (ushort)round_pair((float)x, 0);
  else
    *(global real *)address_of_sum(out, at) = x;
}

INLINE struct output moved(struct output out, int row, int column) {
  out.c = address_in(out, row + column * out.leading);
  out.rows -= row;
  out.columns -= column;
  out.diagonal += (column << out.row_shift) - row;
  return out;
}

// A work-item's sums leave in batches, which are all laid out as the first is. A batch of old
// values is read before the first is needed, so that their latencies overlap.
#define BATCH (IS_NARROW ? 32 : SUMS < 16 ? SUMS : 16)

// A run is those of a work-item's sums that follow each other in memory.
#define RUN (PRECISION != 1 ? 2 : A_ALONG_K ? 1 : 4)
typedef real run __attribute__((ext_vector_type(RUN)));

#if RUN == 4
// Stored singly, runs of four would each write a quarter of a sector. So lanes first trade them for
// every LANES_Mth row, by swapping the two bits that number a run's sums with two of the lane's.
INLINE struct output interleave(struct output out, private float *results) {
  const int lane = (int)item_index() % LANES_M, low = LANES_M / 4;
#pragma unroll
  for (int bit = 1; bit <= 2; bit *= 2) {
    const bool is_set = lane & bit * low;
#pragma unroll
    for (int i = 0; i < BATCH; i++) {
      if (i & bit)
        continue;
      const float first = results[i], second = results[i + bit];
      const float got = from_other_lane(is_set ? first : second, (uint)(bit * low));
      results[i] = is_set ? got : first;
      results[i + bit] = is_set ? second : got;
    }
  }
  return moved(out, lane % low * 4 + lane / low - 4 * lane, 0);
}
INLINE int2 single_place(int i) { return place(i - i % 4) + (int2)(i % 4 * LANES_M, 0); }
#else
INLINE int2 single_place(int i) { return place(i); }
#endif

INLINE void store_singly(struct output out, private const real *sums) {
  real results[BATCH];
#pragma unroll
  for (int i = 0; i < BATCH; i++)
    results[i] = out.alpha * sums[i];
#if RUN == 4
  out = interleave(out, results);
#endif
  if (out.beta != 0) {
#pragma unroll
    for (int i = 0; i < BATCH; i++)
      results[i] +=
          out.beta * (is_inside(out, single_place(i)) ? load_one(out, single_place(i)) : 0);
  }
#pragma unroll
  for (int i = 0; i < BATCH; i++)
    if (is_inside(out, single_place(i)))
      store_one(results[i], out, single_place(i));
}

INLINE run load_run(struct output out, int i) {
#if IS_NARROW
  if (is_narrow(out)) {
    uint pair = *(global const uint *)address_of_sum(out, place(i));
    return (run)(widen((ushort)pair), widen((ushort)(pair >> 16)));
  }
#endif
  return *(global const run *)address_of_sum(out, place(i));
}

INLINE void store_run(run x, struct output out, int i) {
#if IS_NARROW
  if (is_narrow(out)) {
    *(global uint *)address_of_sum(out, place(i)) = round_pair(x.x, x.y);
    return;
  }
#endif
  *(global run *)address_of_sum(out, place(i)) = x;
}

// Only a plain tile may have a beta.
INLINE void apply_factors(private run *results, struct output out, private const real *sums) {
#pragma unroll
  for (int i = 0; i < BATCH; i++)
    results[i / RUN][i % RUN] = out.alpha * sums[i];
  if (out.beta != 0) {
#pragma unroll
    for (int i = 0; i < BATCH; i += RUN)
      results[i / RUN] += out.beta * load_run(out, i);
  }
}

INLINE void store_batch(struct output out, private const real *sums) {
  if (!out.is_plain) {
    store_singly(out, sums);
    return;
  }
  run results[BATCH / RUN];
  apply_factors(results, out, sums);
#pragma unroll
  for (int i = 0; i < BATCH; i += RUN)
    store_run(results[i / RUN], out, i);
}

// `out` has been moved to the work-item's first sum. Registers have no addresses, so the sums move
// down after each batch. Unrolled, this would be most of the kernel, and seconds of its build.
INLINE void store_sums(struct output out, private real *sums) {
#pragma unroll 1
  for (int first = 0; first < SUMS; first += BATCH) {
    struct output batch = moved(out, place(first).x, place(first).y);
    // Or else every address and bound gets a register of its own for the whole loop.
    PTX("" : "+l"(batch.c), "+r"(batch.rows), "+r"(batch.columns), "+r"(batch.diagonal));
    store_batch(batch, sums);
#pragma unroll
    for (int i = BATCH; i < SUMS; i++)
      sums[i - BATCH] = sums[i];
  }
}

#endif
