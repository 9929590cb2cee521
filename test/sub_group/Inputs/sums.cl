// The program of most API checks. Each odd work-item writes SCALE times the sum of the odd ids in
// its sub-group.
#ifndef SCALE
#define SCALE 1
#endif

#if SCALE
uint sum_of_odd(uint i) { return i % 2 ? SCALE * sub_group_non_uniform_reduce_add(i) : 0; }
#else
uint sum_of_odd(uint i) { return 0; }
#endif

kernel void sums(global uint *out) { out[get_global_id(0)] = sum_of_odd(get_global_id(0)); }

__attribute__((intel_reqd_sub_group_size(16))) kernel void wide_sums(global uint *out) {
  out[get_global_id(0)] = sum_of_odd(get_global_id(0));
}

#ifdef WARN
#warning mind the gap
#endif
#ifdef BREAK
constant int broken = no_such_name;
#endif
