// The cost model's choices, as --explain tells them.
// REQUIRES: variants
// RUN: demicl compile --variant avx2 --explain %s 2>&1 | FileCheck %s --match-full-lines

// CHECK-DAG: scale: 8 lanes
kernel void scale(global float *x) { x[get_global_id(0)] *= 3; }

// A chain of dependent operations gets several registers.
// CHECK-DAG: chain: 32 lanes
kernel void chain(global float *x, int n) {
  float y = x[get_global_id(0)];
  for (int i = 0; i < n; i++)
    y = mad(y, y, 0.25f);
  x[get_global_id(0)] = y;
}

// A long calculation on vectors would not fit in the registers at the usual width.
// CHECK-DAG: long_vectors: 4 lanes
kernel void long_vectors(global float2 *x) { x[get_global_id(0)] = exp(x[get_global_id(0)]); }

// CHECK-DAG: sparse: scalar, because its gathers and scatters would cost more than lanes save
kernel void sparse(global const int *starts, global const int *columns, global const float *values,
                   global const float *x, global float *y) {
  size_t row = get_global_id(0);
  float sum = 0;
  for (int k = starts[row]; k < starts[row + 1]; k++)
    sum += values[k] * x[columns[k]];
  y[row] = sum;
}

// CHECK-DAG: by_hand: scalar, because it fills the vector registers already
kernel void by_hand(global float16 *x) { x[get_global_id(0)] *= x[get_global_id(0)]; }

// CHECK-DAG: count: scalar, because too much of it is atomics or calls, which go lane by lane
kernel void count(global const uint *keys, global uint *bins) {
  atomic_inc(&bins[keys[get_global_id(0)]]);
}

// Alone, a work-item would use one key of each cache line.
// CHECK-DAG: count_over_grid: 8 lanes
kernel void count_over_grid(global const uchar *keys, local uint *bins, int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    atomic_inc(&bins[keys[i]]);
}

// CHECK-DAG: lock: scalar, because its work-items may wait for each other in a loop
kernel void lock(global int *flag, global int *total) {
  while (atomic_xchg(flag, 1))
    continue;
  *total += 1;
  atomic_xchg(flag, 0);
}

// CHECK-DAG: sum: 8 lanes, which are a sub-group
kernel void sum(global int *x) { x[get_global_id(0)] = sub_group_reduce_add(x[get_global_id(0)]); }
