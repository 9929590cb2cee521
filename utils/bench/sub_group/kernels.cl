// Sub-group kernels as people write them. The host defines T, SIZE and GROUP, and builds one
// kernel at a time, so that a function which a runtime lacks costs it only that kernel.
#define KERNEL __attribute__((intel_reqd_sub_group_size(SIZE))) kernel void

#ifdef WANT_reduce
KERNEL reduce(global const T *in, global T *out) {
  int i = get_global_id(0);
  out[i] = sub_group_reduce_add(in[i]);
}
#endif

#ifdef WANT_scan
KERNEL scan(global const T *in, global T *out) {
  int i = get_global_id(0);
  out[i] = sub_group_scan_inclusive_add(in[i]);
}
#endif

#ifdef WANT_butterfly
KERNEL butterfly(global const T *in, global T *out) {
  int i = get_global_id(0);
  T sum = in[i];
  for (int distance = get_max_sub_group_size() / 2; distance > 0; distance /= 2)
    sum += sub_group_shuffle_xor(sum, distance);
  out[i] = sum;
}
#endif

#ifdef WANT_group_reduce
KERNEL group_reduce(global const T *in, global T *out) {
  local T partial[GROUP / SIZE];
  int lane = get_sub_group_local_id();
  T sum = sub_group_reduce_add(in[(int)get_global_id(0)]);
  if (lane == 0)
    partial[get_sub_group_id()] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_sub_group_id() == 0) {
    sum = 0;
    for (int k = lane; k < (int)get_num_sub_groups(); k += SIZE)
      sum += partial[k];
    sum = sub_group_reduce_add(sum);
    if (lane == 0)
      out[get_group_id(0)] = sum;
  }
}
#endif

#ifdef WANT_dot_product
// A matrix times its own first row. Each sub-group takes a row of `columns` elements.
KERNEL dot_product(global const T *in, global T *out, int columns) {
  int row = get_group_id(0) * get_num_sub_groups() + get_sub_group_id();
  int lane = get_sub_group_local_id();
  T sum = 0;
  for (int k = lane; k < columns; k += SIZE)
    sum += in[row * columns + k] * in[k];
  sum = sub_group_reduce_add(sum);
  if (lane == 0)
    out[row] = sum;
}
#endif

#ifdef WANT_divergent
// About half of the lanes, at random, count those of their kind below them.
KERNEL divergent(global const T *in, global T *out) {
  int i = get_global_id(0);
  T x = in[i];
  if (x > 0)
    x += sub_group_ballot_exclusive_scan(sub_group_ballot(1));
  out[i] = x;
}
#endif
