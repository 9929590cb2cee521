// The reductions and scans of TYPE by OPERATION. With IS_CORE, also under the names of OpenCL's
// uniform functions. Undefines its parameters.

#define NAMED(prefix) JOIN(prefix, OPERATION)

BUILTIN TYPE NAMED(sub_group_clustered_reduce_)(TYPE x, uint cluster) {
  return demicl_reduce(x, CODE, cluster);
}

BUILTIN TYPE NAMED(sub_group_non_uniform_reduce_)(TYPE x) {
  return demicl_reduce(x, CODE, demicl_lanes());
}

BUILTIN TYPE NAMED(sub_group_non_uniform_scan_inclusive_)(TYPE x) {
  return demicl_scan(x, CODE, demicl_lanes());
}

// The lane before may be inactive. The scan has its total too.
BUILTIN TYPE NAMED(sub_group_non_uniform_scan_exclusive_)(TYPE x) {
  TYPE before = demicl_shuffle(demicl_scan(x, CODE, demicl_lanes()), demicl_lane() - 1);
  return demicl_lane() > first_lane(active_lanes()) ? before : (TYPE)IDENTITY;
}

#ifdef IS_CORE
BUILTIN TYPE NAMED(sub_group_reduce_)(TYPE x) { return NAMED(sub_group_non_uniform_reduce_)(x); }

BUILTIN TYPE NAMED(sub_group_scan_inclusive_)(TYPE x) {
  return NAMED(sub_group_non_uniform_scan_inclusive_)(x);
}

BUILTIN TYPE NAMED(sub_group_scan_exclusive_)(TYPE x) {
  return NAMED(sub_group_non_uniform_scan_exclusive_)(x);
}

// cl_intel_subgroups_char and _short have them under a prefix.
#if TYPE_IS_INTEGER && INTEGER_MAX <= USHRT_MAX
BUILTIN TYPE NAMED(intel_sub_group_reduce_)(TYPE x) { return NAMED(sub_group_reduce_)(x); }

BUILTIN TYPE NAMED(intel_sub_group_scan_inclusive_)(TYPE x) {
  return NAMED(sub_group_scan_inclusive_)(x);
}

BUILTIN TYPE NAMED(intel_sub_group_scan_exclusive_)(TYPE x) {
  return NAMED(sub_group_scan_exclusive_)(x);
}
#endif
#endif

#undef CODE
#undef NAMED
#undef OPERATION
#undef IDENTITY
#undef IS_CORE
