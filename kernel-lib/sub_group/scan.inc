// The reductions and scans of TYPE by OPERATION. With IS_CORE, also under the names of OpenCL's
// uniform functions. Undefines its parameters.

#define SCAN JOIN3(scan_, OPERATION, TYPE)
#define NAMED(prefix) JOIN(prefix, OPERATION)

// Leaves in every post, active or not, the total of the active lanes of its cluster up to there. A
// real total starts from a value and not from the identity, which would turn -0 to 0 and hide a
// NaN.
static __attribute__((always_inline)) void SCAN(private void *room, uint active, uint cluster) {
private
  TYPE *posts = room;
  TYPE total = (TYPE)IDENTITY;
  uint earlier = 0;
#pragma clang loop unroll(full)
  for (uint lane = 0; lane < demicl_lanes(); lane++) {
    if ((lane & (cluster - 1)) == 0) {
      total = (TYPE)IDENTITY;
      earlier = 0;
    }
    uint is_active = active >> lane & 1;
    TYPE x = posts[lane];
    if (TYPE_IS_INTEGER)
      total = OPERATION(total, is_active ? x : (TYPE)IDENTITY);
    else if (is_active)
      total = earlier ? OPERATION(total, x) : x;
    earlier |= is_active;
    posts[lane] = total;
  }
}

BUILTIN TYPE NAMED(sub_group_clustered_reduce_)(TYPE x, uint cluster) {
  uint active;
  return exchange(x, SCAN, cluster, &active)[wrapped(demicl_lane() | (cluster - 1))];
}

BUILTIN TYPE NAMED(sub_group_non_uniform_reduce_)(TYPE x) {
  uint active;
  return exchange(x, SCAN, demicl_lanes(), &active)[demicl_lanes() - 1];
}

BUILTIN TYPE NAMED(sub_group_non_uniform_scan_inclusive_)(TYPE x) {
  uint active;
  return exchange(x, SCAN, demicl_lanes(), &active)[demicl_lane()];
}

static __attribute__((always_inline)) void JOIN(exclusive_, SCAN)(private void *room, uint active,
                                                                  uint cluster) {
private
  TYPE *posts = room;
  SCAN(posts, active, cluster);
#pragma clang loop unroll(full)
  for (uint lane = demicl_lanes() - 1; lane > 0; lane--)
    posts[lane] = posts[lane - 1];
  posts[0] = (TYPE)IDENTITY;
}

BUILTIN TYPE NAMED(sub_group_non_uniform_scan_exclusive_)(TYPE x) {
  uint active;
  return exchange(x, JOIN(exclusive_, SCAN), demicl_lanes(), &active)[demicl_lane()];
}

#ifdef IS_CORE
BUILTIN TYPE NAMED(sub_group_reduce_)(TYPE x) { return NAMED(sub_group_non_uniform_reduce_)(x); }

BUILTIN TYPE NAMED(sub_group_scan_inclusive_)(TYPE x) {
  return NAMED(sub_group_non_uniform_scan_inclusive_)(x);
}

BUILTIN TYPE NAMED(sub_group_scan_exclusive_)(TYPE x) {
  return NAMED(sub_group_non_uniform_scan_exclusive_)(x);
}
#endif

#undef SCAN
#undef NAMED
#undef OPERATION
#undef IDENTITY
#undef IS_CORE
