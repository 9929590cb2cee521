// Work-group functions, generic pointers and program-scope variables beside sub-group calls.
// REQUIRES: generic-space
// RUN: %run run-grid --options -cl-std=CL3.0 %s group_functions:12 generic_pointers:12 \
// RUN:   counted:12 | FileCheck %s --match-full-lines

// CHECK: group_functions: 1040020 1040020 1041620 1041620 1043220 1043220 1044820 1044820 1046420 1046420 1048420 1048420
kernel void group_functions(global uint *out) {
  uint i = get_local_linear_id(), x = 0;
  if (i % 2)
    x = sub_group_non_uniform_reduce_add(i);
  uint sum = work_group_reduce_add(x), before = work_group_scan_exclusive_add(x);
  out[i] = 10000 * sum + 100 * before + work_group_broadcast(sub_group_reduce_max(x), 9);
}

void total(uint *p) { *p = sub_group_non_uniform_reduce_add(*p); }

// CHECK: generic_pointers: 28 28 28 28 28 28 28 28 38 38 38 38
kernel void generic_pointers(global uint *out) {
  local uint shared[12];
  uint i = get_global_linear_id(), own;
  uint *p = i % 3 == 0 ? (uint *)&own : i % 3 == 1 ? (uint *)&shared[i] : (uint *)&out[i];
  *p = i;
  total(p);
  out[i] = *p;
}

global uint counter = 100;

// CHECK: counted: 112 112 112 112 112 112 112 112 112 112 112 112
kernel void counted(global uint *out) {
  uint lanes = sub_group_reduce_add(1);
  if (sub_group_elect())
    atomic_add(&counter, lanes);
  work_group_barrier(CLK_GLOBAL_MEM_FENCE);
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_sub_group);
  out[get_global_id(0)] = counter;
}
