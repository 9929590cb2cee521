// Four small kernels that stock pocl gets wrong.
kernel void partial(global uint *out) {
  size_t i = get_global_id(0);
  out[i] = 10 * sub_group_reduce_add(1) + get_num_sub_groups();
}

kernel void odd_lanes(global uint *out) {
  uint r = 0;
  if (get_sub_group_local_id() & 1)
    r = sub_group_ballot(1).x;
  out[get_global_id(0)] = r;
}

kernel void one_sub_group(global uint *out) {
  uint i = get_global_id(0);
  if (get_sub_group_id() == 1)
    out[i] = sub_group_reduce_add(i);
}

__attribute__((intel_reqd_sub_group_size(32))) kernel void wide(global uint *out) {
  uint sum = sub_group_reduce_add((uint)get_global_id(0) + 1);
  if (get_sub_group_local_id() == 0)
    out[get_sub_group_id()] = sum;
}
