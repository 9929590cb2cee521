// A kernel may only write, or only read, what the program's variables and its local arrays hold.
// REQUIRES: generic-space
// RUN: %run run-grid --options -cl-std=CL3.0 %s set:4 double_up:4 get:4 reverse:4 | FileCheck %s --match-full-lines
global uint table[4];

// CHECK: set: - - - -
kernel void set(global uint *out) { table[get_global_id(0)] = 10 + get_global_id(0); }

// CHECK: double_up: - - - -
kernel void double_up(global const uint *unused) { table[get_global_id(0)] *= 2; }

// CHECK: get: 20 22 24 26
kernel void get(global uint *out) { out[get_global_id(0)] = table[get_global_id(0)]; }

// CHECK: reverse: 26 24 22 20
kernel void reverse(global uint *out) {
  local uint turned[4];
  turned[3 - get_local_id(0)] = table[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_local_id(0)] = turned[get_local_id(0)];
}
