// Ways out of loops that LLVM's idea of a loop does not cover, and loops around atomics.
// RUN: %run run-grid %s endless:8 continuing:8 continuing_past_a_loop:8 after_continuing:8 \
// RUN:   out_of_two:8 out_of_a_do:8 exchanging:8 polling:8 | FileCheck %s --match-full-lines
// RUN: demicl compile %s -o %t.bc
// RUN: run-grid %t.bc endless:8 continuing:8 continuing_past_a_loop:8 after_continuing:8 \
// RUN:   out_of_two:8 out_of_a_do:8 exchanging:8 polling:8 | FileCheck %s --match-full-lines

uint active(void) { return sub_group_ballot(1).x; }

// No compiler can unroll a loop to this.
uint three(void) { return get_num_groups(0) + 2; }

uint peers(uint key) {
  for (;;)
    if (sub_group_broadcast_first(key) == key)
      return active();
}

// CHECK: endless: 73 146 36 73 146 36 73 146
kernel void endless(global uint *out) { out[get_global_id(0)] = peers(get_global_id(0) % 3); }

// CHECK: continuing: 1 2 4 8 16 32 64 128
kernel void continuing(global uint *out) {
  while (true) {
    if (!sub_group_elect())
      continue;
    out[get_global_id(0)] = active();
    break;
  }
}

// CHECK: continuing_past_a_loop: 9 9 36 36 144 144 576 576
kernel void continuing_past_a_loop(global uint *out) {
  uint i = get_global_id(0), trip = 0, sum = 0;
  while (trip < 8) {
    if (trip++ != i / 2)
      continue;
    for (uint k = 1; k < three(); k++)
      sum += active();
    out[i] = sum + active();
    break;
  }
}

// CHECK: after_continuing: 255 255 255 255 255 255 255 255
kernel void after_continuing(global uint *out) {
  for (;;) {
    if (!sub_group_elect())
      continue;
    break;
  }
  out[get_global_id(0)] = active();
}

// CHECK: out_of_two: 8 8 8 13 13 13 15 15
kernel void out_of_two(global uint *out) {
  uint i = get_global_id(0), left = i;
  out[i] = 0;
  for (uint outer = 0; outer < three(); outer++) {
    out[i] += sub_group_non_uniform_reduce_add(1);
    for (uint inner = 0; inner < min(out[i], three()) || inner < 3; inner++)
      if (left-- == 0)
        return;
  }
}

// CHECK: out_of_a_do: 8 8 14 14 18 18 20 20
kernel void out_of_a_do(global uint *out) {
  uint i = get_global_id(0), trip = 0;
  out[i] = 0;
  for (;;) {
    out[i] += sub_group_non_uniform_reduce_add(1);
    uint inner = out[i];
    do {
      if (trip < i / 2)
        goto again;
    } while (inner /= 2);
    return;
  again:
    trip++;
  }
}

// CHECK: exchanging: 8 16 24 0 0 0 0 0
kernel void exchanging(global uint *out) {
  out[get_global_id(0)] = 0;
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  for (uint j = 0; j < three(); j++) {
    uint old = out[j], seen;
    while ((seen = atomic_cmpxchg(out + j, old, old + j + 1)) != old)
      old = seen;
  }
}

// CHECK: polling: 6 6 6 6 6 6 6 6
kernel void polling(global uint *out) {
  uint i = get_global_id(0), sum = sub_group_reduce_add(0);
  volatile uint zero = 0;
  for (uint outer = 0; outer < three(); outer++) {
    for (uint inner = 0; inner < i; inner++)
      sum += zero;
    sum += 1 + outer;
  }
  out[i] = sum;
}
