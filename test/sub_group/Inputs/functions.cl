// The frame of check-sub-group-functions' kernels. The host defines T, SIZE and MASKED before this
// text, and the two lists of calls after it.
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// As in functions/calls.h.
struct arguments {
  uint4 shared_bits;
  uint sub_group_is_active, lane_is_active;
  uint index, shared_lane;
  int shared_delta;
};

// `x` has 32 values of this work-item's own, and `i` is its place in each call's output.
static void calls_for_whole_sub_groups(struct arguments a, global const T *x, global char *out,
                                       size_t i);
static void calls_for_any_lanes(struct arguments a, global const T *x, global char *out, size_t i);

__attribute__((intel_reqd_sub_group_size(SIZE))) kernel void
functions(global const struct arguments *arguments, global const T *values, global char *out) {
  size_t i = 0;
  for (int d = 2; d >= 0; d--)
    i = i * get_global_size(d) + get_global_id(d) - get_global_offset(d);
  struct arguments a = arguments[i];
#if MASKED
  if (a.sub_group_is_active)
#endif
    calls_for_whole_sub_groups(a, values + 32 * i, out, i);
#if MASKED
  if (a.lane_is_active)
#endif
    calls_for_any_lanes(a, values + 32 * i, out, i);
}
