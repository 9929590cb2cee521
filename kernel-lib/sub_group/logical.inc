// The logical form of the bitwise OPERATION.

BUILTIN int JOIN(sub_group_clustered_reduce_logical_, OPERATION)(int predicate, uint cluster) {
  return JOIN(sub_group_clustered_reduce_, OPERATION)(predicate != 0, cluster);
}

BUILTIN int JOIN(sub_group_non_uniform_reduce_logical_, OPERATION)(int predicate) {
  return JOIN(sub_group_non_uniform_reduce_, OPERATION)(predicate != 0);
}

BUILTIN int JOIN(sub_group_non_uniform_scan_inclusive_logical_, OPERATION)(int predicate) {
  return JOIN(sub_group_non_uniform_scan_inclusive_, OPERATION)(predicate != 0);
}

// The identity of the bitwise `and` has every bit set.
BUILTIN int JOIN(sub_group_non_uniform_scan_exclusive_logical_, OPERATION)(int predicate) {
  return JOIN(sub_group_non_uniform_scan_exclusive_, OPERATION)(predicate != 0) & 1;
}
