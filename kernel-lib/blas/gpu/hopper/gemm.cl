// The gemm for Hopper, which Clang compiles to PTX at build time, once for each PRECISION, tile and
// pair of layouts. Its work-groups stay on their multiprocessors and take jobs in turn.
#include "producer.h"
#include "split_k.h"
#include "survey.h"
#if PIECES > 1
#include "pieces.h"
#elif A_IS_FLAT
#include "flat.h"
#elif IS_NARROW
#include "narrow.h"
#elif IS_DOUBLE
#include "double.h"
#else
#include "float.h"
#endif

#if !IS_NARROW
INLINE void multiply_job(private struct ring *ring, int stages, private real *sums) {
#pragma unroll 1
  for (int i = 0; i < stages; i++, advance(ring)) {
    wait_at(full_gate(*ring), ring->phase);
    multiply_stage(stage_address(*ring), sums);
    // Without this, a load that is still on its way can see the next panel.
    fence_for_copies();
    meet_warp();
    release(*ring);
  }
}
#endif

// Each of three warpgroups starts with 168 registers for a work-item.
#define PRODUCER_REGISTERS (PRECISION == 1 && SUMS > 64 ? 40 : 56)
#define TRADES_REGISTERS (CONSUMERS == 2 && SUMS * sizeof(real) >= 256)
#define RING_BYTES (STAGES * STAGE_BYTES)
#define OUTBOX_BYTES (HAS_OUTBOX ? 2 * CONSUMERS * BOX_BYTES : 0)
#define GATE_BYTES (16 * STAGES)
#define DRAFT_BYTES (DESCRIPTORS_EACH * DESCRIPTOR_BYTES)

INLINE struct input input_of(global const stored *p, struct matrix_view view, index_t side,
                             int tile_side, bool along_k, bool is_gathered, bool is_flat) {
  // The other step is 1.
  return (struct input){
      p + view.first, view.row_step * view.column_step, view.batch_step, (int)side, tile_side,
      along_k,        !IS_NARROW && is_gathered,        is_flat};
}

// Its boxes are `length` along the tile's long side.
INLINE struct tensor result_tensor(global const stored *c, struct gemm_shape shape, int length) {
  const int2 box = in_tile(length, DEPTH);
  return (struct tensor){c + shape.c.first,
                         shape.m,
                         shape.n,
                         shape.c.column_step,
                         shape.count,
                         shape.c.batch_step,
                         box.x,
                         box.y,
                         false};
}

// The host has seen to these. Their code would be skipped, but a launch starts with cold caches.
INLINE void drop_rare_cases(private struct gemm_shape *shape, private struct hopper_plan *plan,
                            private real *beta) {
  shape->a_triangle = shape->b_triangle = shape->c_triangle = WHOLE;
  plan->c_is_wide = false;
  *beta = 0;
}

kernel void gemm(struct gemm_shape shape, struct hopper_plan plan, real alpha,
                 global const stored *a, global const stored *b, real beta, global stored *c,
                 global uchar *scratch, global uint *counters) {
  local uchar
      memory[RING_BYTES + OUTBOX_BYTES + DRAFT_BYTES + GATE_BYTES + POSTS * sizeof(struct job)]
      __attribute__((aligned(1024)));
  local uchar *drafts = memory + RING_BYTES + OUTBOX_BYTES;
  local struct job *posts = (local struct job *)(drafts + DRAFT_BYTES + GATE_BYTES);
  struct ring ring = {address_of(memory), address_of(drafts + DRAFT_BYTES), 0, 0};
  global uchar *descriptors = scratch + group_index() * DRAFT_BYTES;
  if (IS_RAGGED)
    drop_rare_cases(&shape, &plan, &beta);
  const struct input left =
      input_of(a, shape.a, shape.m, TILE_M, A_ALONG_K, plan.gathers_a, A_IS_FLAT);
  const struct input right =
      input_of(b, shape.b, shape.n, TILE_N, B_ALONG_K, plan.gathers_b, false);
  const bool stores_by_tma = HAS_OUTBOX && plan.c_is_aligned && !plan.c_is_wide;
  const uint warp = from_first_lane(item_index() / 32);

  if (is_left_to_other(plan, (global struct survey *)counters))
    return;

  if (warp < 4) {
    const struct task first = post_job(first_agenda(plan.schedule, group_index()), shape,
                                       plan.schedule, posts, item_index() == 0);
    meet_group();
    if (TRADES_REGISTERS)
      keep_registers(PRODUCER_REGISTERS);
    produce(ring, posts, first, shape, plan.schedule, left, right, descriptors);
  } else {
    // The consumers' warps write the descriptors while the producer finds its first job.
    const uint role = warp - 4;
    if (role == OF_A   ? !left.is_gathered
        : role == OF_B ? !right.is_gathered
                       : stores_by_tma && role <= (LONG_SIDE % DEPTH ? OF_C_REST : OF_C))
      describe(role == OF_A   ? tensor_of(left, shape)
               : role == OF_B ? tensor_of(right, shape)
                              : result_tensor(c, shape, role == OF_C ? DEPTH : LONG_SIDE % DEPTH),
               (local uint *)(drafts + role * DESCRIPTOR_BYTES),
               descriptors + role * DESCRIPTOR_BYTES);
    if (role == 3 && item_index() % 32 == 0)
      make_gates(ring, producer_count(left, right));
    meet_group();
    if (TRADES_REGISTERS)
      take_registers((3 * 168 - PRODUCER_REGISTERS) / 2);
    const uint consumer = warp / 4 - 1;
#if HAS_OUTBOX
    global const uchar *c_descriptor = stores_by_tma ? descriptors + OF_C * DESCRIPTOR_BYTES : 0;
    uint box = consumer * BOX_BYTES;
    if (stores_by_tma && item_index() % WARPGROUP == 0) {
      acquire_descriptor(c_descriptor);
      if (LONG_SIDE % DEPTH)
        acquire_descriptor(c_descriptor + DESCRIPTOR_BYTES);
    }
#endif
    for (uint post = 0, is_last = 0; !is_last; post = next_post(post)) {
      wait_at(full_gate(ring), ring.phase);
#if !A_IS_FLAT
      const int stages = (int)from_first_lane((uint)posts[post].stages);
#endif
      real sums[SUMS];
#pragma unroll
      for (int i = 0; i < SUMS; i++)
        sums[i] = 0;
#if A_IS_FLAT
      multiply_flat_job(&ring, left, (int)shape.k, sums);
#elif IS_NARROW
      multiply_job(&ring, stages, consumer, sums);
#else
      multiply_job(&ring, stages, sums);
#endif
      struct job job = posts[post];
      is_last = from_first_lane(job.is_last);
      job.part.number = from_first_lane(job.part.number);
      job.part.count = from_first_lane(job.part.count);
      if (!IS_RAGGED && !add_parts(job.part, consumer, sums, scratch + plan.sums_offset,
                                   counters + SURVEY_COUNTERS))
        continue;
      const struct output out = find_output(job, shape, plan, alpha, beta, c);
#if HAS_OUTBOX
      store_job(out, job, consumer, sums, ring.stages + RING_BYTES, &box, c_descriptor);
#else
      store_sums(moved(out, first_place().x, first_place().y), sums);
#endif
    }
    if (HAS_OUTBOX)
      wait_for_stores(0);
  }
}
