// Float on wgmma, from the pieces that cut.cl makes. A stage of the schedule is a chunk, which
// takes a stage of the ring for each piece.
//
// Tensor cores round their sums toward zero. So each chunk starts from zero and takes its small
// terms first, and its sum is added by the ordinary units (Ootomo and Yokota, "Recovering single
// precision accuracy from Tensor Cores while surpassing the FP32 theoretical peak performance",
// 2022).
#include "output.h"
#include "wgmma.h"

INLINE struct ring await_piece(private struct ring *ring) {
  const struct ring piece = *ring;
  wait_at(full_gate(piece), piece.phase);
  advance(ring);
  begin_wgmma();
  return piece;
}

INLINE void multiply_job(private struct ring *ring, int chunks, uint consumer,
                         private float *sums) {
  float terms[SUMS];
#pragma unroll
  for (int i = 0; i < SUMS; i++)
    terms[i] = 0;
#pragma unroll 1
  for (int chunk = 0; chunk < chunks; chunk++) {
    pin_sums(terms);
    const struct ring middle = await_piece(ring);
    multiply_panels(terms, middle, middle, consumer, false);
    const struct ring high = await_piece(ring);
    multiply_panels(terms, middle, high, consumer, true);
    multiply_panels(terms, high, middle, consumer, true);
    commit_wgmma();
    const struct ring low = await_piece(ring);
    multiply_panels(terms, low, high, consumer, true);
    multiply_panels(terms, high, low, consumer, true);
    commit_wgmma();
    wait_for_wgmma(1);
    release(middle);
    multiply_panels(terms, high, high, consumer, true);
    commit_wgmma();
    wait_for_wgmma(1);
    release(low);
    wait_for_wgmma(0);
    release(high);
    pin_sums(terms);
#pragma unroll
    for (int i = 0; i < SUMS; i++)
      sums[i] += terms[i];
  }
}
