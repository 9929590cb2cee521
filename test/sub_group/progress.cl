// Sub-groups make independent forward progress: one may wait for another without a barrier.
// RUN: %run timeout 600 run-grid --options -cl-std=CL3.0 %s backwards:20 one_lane_waits:20 \
// RUN:   ping_pong:16 lock:20 lock_by_election:20 silent_wait:16 | FileCheck %s --match-full-lines
#define KERNEL __attribute__((intel_reqd_sub_group_size(8))) kernel void

void clear(volatile local uint *word) {
  if (get_local_id(0) == 0)
    *word = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
}

// The last sub-group must go first.
// CHECK: backwards: 12 12 12 12 12 12 12 12 4 4 4 4 4 4 4 4 0 0 0 0
KERNEL backwards(global uint *out) {
  local uint finished, lanes;
  clear(&finished);
  clear(&lanes);
  while (sub_group_any(atomic_or(&finished, 0) != get_num_sub_groups() - 1 - get_sub_group_id()))
    ;
  out[get_global_id(0)] = atomic_or(&lanes, 0);
  uint count = sub_group_reduce_add(1);
  if (sub_group_elect()) {
    atomic_add(&lanes, count);
    atomic_inc(&finished);
  }
}

// One lane spins, with no sub-group call in its loop, on a word in global memory.
// CHECK: one_lane_waits: 162 162 162 162 162 162 162 162 162 162 162 162 162 162 162 162 - - - 162
KERNEL one_lane_waits(global uint *out) {
  volatile global uint *word = &out[19];
  uint i = get_global_id(0), seen = 0;
  if (i == 0)
    *word = 0;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_sub_group_id() == 2) {
    uint sum = sub_group_reduce_add(i + 23);
    if (sub_group_elect())
      atomic_xchg(word, sum);
  } else {
    if (get_sub_group_local_id() == 3)
      while (!(seen = atomic_or(word, 0)))
        ;
    out[i] = sub_group_broadcast(seen, 3u);
  }
}

// CHECK: ping_pong: 90 90 90 90 90 90 90 90 100 100 100 100 100 100 100 100
KERNEL ping_pong(global uint *out) {
  local atomic_uint turn;
  clear((local uint *)&turn);
  uint sum = 0;
  for (uint mine = get_sub_group_id(); mine < 20; mine += 2) {
    while (atomic_load_explicit(&turn, memory_order_acquire, memory_scope_work_group) != mine)
      ;
    sum += sub_group_reduce_max(mine);
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    if (get_sub_group_local_id() == 0)
      atomic_store_explicit(&turn, mine + 1, memory_order_release, memory_scope_work_group);
  }
  out[get_global_id(0)] = sum;
}

// Whoever has the lock is alone, and its unguarded update is not lost.
// CHECK: lock: 20 20 20 20 20 20 20 20 20 20 20 20 20 20 20 20 20 20 20 20
KERNEL lock(global uint *out) {
  local uint taken, total;
  clear(&taken);
  clear(&total);
  for (bool done = false; !done;)
    if (atomic_cmpxchg(&taken, 0, 1) == 0) {
      mem_fence(CLK_LOCAL_MEM_FENCE);
      uint before = total;
      total = before + sub_group_non_uniform_reduce_add(1);
      mem_fence(CLK_LOCAL_MEM_FENCE);
      atomic_xchg(&taken, 0);
      done = true;
    }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = total;
}

// Each lane in turn spins for the lock, and has it across a sub-group call.
// CHECK: lock_by_election: 1 2 4 8 16 32 64 128 1 2 4 8 16 32 64 128 1 2 4 525
KERNEL lock_by_election(global uint *out) {
  local uint taken, total;
  clear(&taken);
  clear(&total);
  uint i = get_global_id(0);
  while (true)
    if (sub_group_elect()) {
      while (atomic_cmpxchg(&taken, 0, 1) != 0)
        ;
      mem_fence(CLK_LOCAL_MEM_FENCE);
      uint before = total;
      out[i] = sub_group_ballot(1).x;
      total = before + out[i];
      mem_fence(CLK_LOCAL_MEM_FENCE);
      atomic_xchg(&taken, 0);
      break;
    }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i == 19)
    out[i] = total;
}

// The kernel's only sub-group calls are queries.
// CHECK: silent_wait: 8 8 8 8 8 8 8 8 - - - - - - - -
KERNEL silent_wait(global uint *out) {
  local uint arrived;
  clear(&arrived);
  if (get_sub_group_id() == 1) {
    atomic_inc(&arrived);
    return;
  }
  while (atomic_or(&arrived, 0) < get_sub_group_size())
    ;
  out[get_global_id(0)] = arrived;
}
