// Initial values that hold the addresses of variables, and a kernel's own static variable.
// RUN: %run run-grid --options -cl-std=CL2.0 %s from_variable:4 from_constant:4 from_private:4 \
// RUN:   own_static:4 | FileCheck %s --match-full-lines
global uint first[2] = {1, 2}, second[2] = {3, 4};
global struct {
  char tag;
  global uint *rows[2];
} table = {7, {first, second + 1}};
global uint *constant fixed[2] = {second, first};
global uint *constant *constant ways[2] = {fixed, fixed + 1};

// CHECK: from_variable: 8 11 8 11
kernel void from_variable(global uint *out) {
  out[get_global_id(0)] = table.tag + *table.rows[get_global_id(0) % 2];
}

// CHECK: from_constant: 3 1 4 2
kernel void from_constant(global uint *out) {
  out[get_global_id(0)] = (*ways[get_global_id(0) % 2])[get_global_id(0) / 2];
}

// CHECK: from_private: 1 3 2 4
kernel void from_private(global uint *out) {
  global uint *rows[2] = {first, second};
  out[get_global_id(0)] = rows[get_global_id(0) % 2][get_global_id(0) / 2];
}

// CHECK: own_static: 5 6 7 8
kernel void own_static(global uint *out) {
  static global uint values[4] = {5, 6, 7, 8};
  out[get_global_id(0)] = values[get_global_id(0)];
}
