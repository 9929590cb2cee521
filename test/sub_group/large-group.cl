// The largest work-group, with private arrays and values that last across a barrier. It fits the
// stack only while pocl leaves the lowered body alone: wide vectors, printf and a helper that asks
// for the group must not make pocl inline it.
// RUN: %run run-grid --options -w %s large:4096 | FileCheck %s

uint group_width(int dimension) { return get_local_size(dimension); }

// CHECK: large:{{( 1)+$}}
__attribute__((intel_reqd_sub_group_size(32))) kernel void large(global uint *out) {
  uint i = get_local_id(0), kept[64];
  for (uint k = 0; k < 64; k++)
    kept[(i + k) % 64] = i + k;
  ulong16 first = sub_group_broadcast(abs((long16)i), 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  uint sum = sub_group_reduce_add(kept[(i + 5) % 64]);
  if (sum == 0)
    printf("a sum is missing\n");
  out[i] = sum == 32 * (first.sf + 5) + 496 && group_width(i % 2) == (i % 2 ? 1 : 4096);
}
