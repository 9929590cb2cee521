// Whole sub-groups run as vectors, in loops too.
// REQUIRES: variants
// VARIANTS: avx2
// RUN: demicl compile -S %s | FileCheck %s

// CHECK: vfmadd{{[0-9]+}}ps {{.*}}%ymm
kernel void rows(global const float *matrix, global const float *x, global float *y, int columns) {
  int row = get_group_id(0) * get_num_sub_groups() + get_sub_group_id();
  float sum = 0;
  for (int k = get_sub_group_local_id(); k < columns; k += get_max_sub_group_size())
    sum += matrix[row * columns + k] * x[k];
  y[row] = sub_group_reduce_add(sum);
}
