// What cannot be compiled gets a build error that names the cause.
// RUN: for size in 1 2 12 64; do \
// RUN:   %run not run-grid --options -DSIZE=$size %S/Inputs/queries.cl queries:8:4 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SIZE -DSIZE=$size || exit 1; done
// RUN: %run not run-grid --options '-DSIZE=12 -DNO_CALLS' %S/Inputs/queries.cl queries:8:4 2>&1 | FileCheck %s --check-prefix=SIZE -DSIZE=12
// SIZE: the build failed with error -11
// SIZE: {{(size[ (a-z]*|of )}}[[SIZE]]{{([^0-9]|$)}}

// RUN: %run not run-grid %s tree:8 2>&1 | FileCheck %s
// CHECK: the build failed with error -11
// CHECK-DAG: {{[Rr]ecurs|calls itself}}
// CHECK-DAG: {{descend|step_down}}
uint step_down(uint depth);

uint descend(uint depth) {
  return depth ? step_down(depth) * step_down(depth / 2) + sub_group_non_uniform_reduce_add(1) : 1;
}

uint step_down(uint depth) { return descend(depth - 1); }

kernel void tree(global uint *out) { out[get_global_id(0)] = descend(get_global_id(0)); }
