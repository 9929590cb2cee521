// Equal as by ==, so 0 equals -0 and a NaN equals nothing.
BUILTIN int sub_group_non_uniform_all_equal(TYPE x) {
  return sub_group_non_uniform_all(x == sub_group_broadcast_first(x));
}
