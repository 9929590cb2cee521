// Other features of the language, in kernels with divergent sub-group calls.
// RUN: %run run-grid --options -cl-std=CL1.2 %s copies:12 prints:12 outer:12 inner:12 tables:12 \
// RUN:   big_private:12 mathematics:8 scoped_ids:3x2x2 required_shape:6x2 plain:4 \
// RUN:   | FileCheck %s --match-full-lines

// The sum over the lanes of the same parity.
uint sum_alike(uint x) {
  if (get_sub_group_local_id() % 2)
    return sub_group_non_uniform_reduce_add(x);
  return sub_group_non_uniform_reduce_add(x);
}

// CHECK: copies: 32 28 32 28 32 28 32 28 4 2 4 2
kernel void copies(global uint *out) {
  local uint tile[12];
  uint i = get_global_id(0);
  out[i] = i;
  barrier(CLK_GLOBAL_MEM_FENCE);
  event_t copied = async_work_group_copy(tile, out, 12, 0);
  uint count = sum_alike(1);
  wait_group_events(1, &copied);
  uint sum = sum_alike(tile[11 - i]) + count - get_sub_group_size() / 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  tile[i] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  copied = async_work_group_copy(out, tile, 12, 0);
  wait_group_events(1, &copied);
}

// CHECK-DAG: odd lanes from 1: 16, 0.5, 1,2
// CHECK-DAG: odd lanes from 9: 20, 4.5, 9,2
// CHECK: prints: - - - - - - - - - - - -
kernel void prints(global uint *out) {
  int i = get_global_id(0);
  if (i % 2) {
    int sum = sub_group_non_uniform_reduce_add(i);
    if (sub_group_elect())
      printf("%s lanes from %d: %d, %.1f, %v2hld\n", "odd", i, sum, i / 2.0f, (int2)(i, 2));
  }
}

// CHECK: outer: 116 116 116 116 116 116 116 116 120 120 120 120
// CHECK: inner: 12 16 12 16 12 16 12 16 18 20 18 20
kernel void inner(global uint *out) { out[get_global_id(0)] = sum_alike(get_global_id(0)); }

kernel void outer(global uint *out) {
  inner(out);
  out[get_global_id(0)] = 100 + sub_group_reduce_max(out[get_global_id(0)]);
}

constant uint primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

// CHECK: tables: 35 42 35 42 35 42 35 42 54 66 54 66
kernel void tables(global uint *out) {
  out[get_global_id(0)] = sum_alike(primes[get_global_id(0)]);
}

// A pointer into a private array lives across the calls.
// CHECK: big_private: 1012 1017 1014 1019 1016 1021 1018 1023 1026 1029 1028 1031
kernel void big_private(global uint *out) {
  uint i = get_global_id(0), values[2000];
  for (uint k = 0; k < 2000; k++)
    values[k] = k + i;
  uint *middle = &values[1000];
  out[i] = middle[sum_alike(values[0])];
}

// Builtins that write through a private pointer, or take wide vectors.
// CHECK: mathematics: 56 72 56 72 56 72 56 72
kernel void mathematics(global uint *out) {
  uint i = get_global_id(0);
  float whole;
  float part = fract(i + 0.5f, &whole);
  float16 wide = fabs((float16)(-whole)) * 4;
  uint sum = sum_alike(convert_uint16(wide).sf);
  out[i] = sum + 16 * part + wide.s3 - 4 * whole;
}

// The work-item functions are still one's own after a call.
// CHECK: scoped_ids: 4000 4100 4200 4010 4110 4210 4001 4101 2201 2011 2111 2211
kernel void scoped_ids(global uint *out) {
  uint digits = sum_alike(1), i = 0;
  for (uint d = 0; d < get_work_dim(); d++)
    digits = 10 * digits + get_local_id(d) + sum_alike(0);
  for (uint d = get_work_dim(); d-- > 0;)
    i = i * get_global_size(d) + get_global_id(d);
  out[i] = digits;
}

// CHECK: required_shape: 4 4 4 4 4 4 4 4 2 2 2 2
__attribute__((reqd_work_group_size(6, 2, 1))) kernel void required_shape(global uint *out) {
  out[6 * get_global_id(1) + get_global_id(0)] = sum_alike(1);
}

// CHECK: plain: 3 2 1 0
kernel void plain(global uint *out) {
  local uint ids[4];
  uint i = get_global_id(0);
  ids[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = ids[3 - i];
}
