// What cannot run item by item is widened, also when it is built for a debugger.
// RUN: %run timeout 600 run-grid --options '-g -cl-opt-disable' %s into_a_loop:4 for_the_last:4 \
// RUN:   2>&1 | FileCheck %s --match-full-lines --implicit-check-not={{.}}

// CHECK: into_a_loop: 32 23 32 23
kernel void into_a_loop(global uint *out) {
  uint sum = 0, rounds = 0;
  if (get_global_id(0) % 2)
    goto second;
first:
  sum += 10;
  if (++rounds == 5)
    goto end;
second:
  sum += 1;
  if (++rounds < 5)
    goto first;
end:
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[get_global_id(0)] = sum;
}

// CHECK: for_the_last: 7 7 7 7
kernel void for_the_last(global uint *out) {
  local uint flag;
  if (get_local_id(0) == 0)
    flag = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 3)
    atomic_xchg(&flag, 7);
  while (!(out[get_global_id(0)] = atomic_or(&flag, 0)))
    continue;
}
