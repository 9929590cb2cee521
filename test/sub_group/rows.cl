// With --no-sub-groups, a sub-group is a row of any length, or has the size that is required.
// REQUIRES: generic-space
// RUN: demicl run --no-sub-groups -- run-kernel --global 35 --local 35 --options -cl-std=CL3.0 %s rows u32:9=0 | FileCheck %s
// CHECK: 0: 00000023 00000253 00000231 00000022 00000005 00000001 00000000 55555555 00000005
// RUN: demicl run --no-sub-groups -- run-kernel --global 16 --local 16 --options -cl-std=CL3.0 %s eights u32:16=0 | FileCheck %s --check-prefix=EIGHTS
// EIGHTS: 0:{{( 0000001c){8}( 0000005c){8}$}}

kernel void rows(global uint *out) {
  uint lane = get_sub_group_local_id();
  uint4 evens = sub_group_ballot(lane % 2 == 0);
  uint results[] = {get_sub_group_size(),
                    sub_group_reduce_add(lane),
                    sub_group_scan_exclusive_add(lane),
                    (uint)sub_group_reduce_max((float)lane),
                    sub_group_broadcast(lane, 5U),
                    sub_group_any(lane == 33),
                    sub_group_all(lane != 33),
                    evens.x,
                    evens.y};
  for (int i = 0; i < 9 && lane == 34; i++)
    out[i] = results[i];
}

__attribute__((intel_reqd_sub_group_size(8))) kernel void eights(global uint *out) {
  out[get_global_id(0)] = sub_group_reduce_add((uint)get_global_id(0));
}
