// Each work-item reports what it sees. The host may define SIZE.
#ifdef SIZE
__attribute__((intel_reqd_sub_group_size(SIZE)))
#endif
kernel void
queries(global uint4 *out) {
  size_t i = get_global_id(2);
  i = (i * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
#ifndef NO_CALLS
  uint count = get_local_size(0) * get_local_size(1) * get_local_size(2);
  out[i] = (uint4)(get_max_sub_group_size(), get_num_sub_groups(),
                   sub_group_reduce_add(1) - get_sub_group_size(), count);
#endif
}
