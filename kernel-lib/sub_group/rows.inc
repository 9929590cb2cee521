// The values of this sub-group's lanes. The first barrier lets an earlier turn of a loop finish
// reading them.
HELPER const private TYPE *shared(TYPE x) {
private
  TYPE *values = __pocl_work_group_alloca(sizeof x, sizeof x, 0);
  demicl_meet();
  values[get_local_linear_id()] = x;
  demicl_meet();
  return values + first_item();
}

BUILTIN TYPE demicl_shuffle(TYPE x, uint lane) {
  lane = ((int)lane < 0 ? lane + demicl_lanes() : lane) % demicl_lanes();
  return shared(x)[lane < present_lanes() ? lane : 0];
}

// pocl's extensions have only sums, minima and maxima, of whole sub-groups.
HELPER TYPE fold(TYPE x, uint operation, uint count) {
  const private TYPE *values = shared(x);
  TYPE total = values[0];
  for (uint i = 1; i < count; i++) {
    TYPE next = values[i];
    bool is_beaten = operation == SUB_GROUP_MIN ? next < total : next > total;
#if TYPE_IS_INTEGER
    TYPE other = (TYPE)(operation == SUB_GROUP_OR ? total | next : is_beaten ? next : total);
#else
    TYPE other = is_beaten || total != total ? next : total;
#endif
    total = operation == SUB_GROUP_ADD ? (TYPE)(total + next) : other;
  }
  return total;
}

BUILTIN TYPE demicl_reduce(TYPE x, uint operation, UNUSED uint cluster) {
  return fold(x, operation, present_lanes());
}

BUILTIN TYPE demicl_scan(TYPE x, uint operation, UNUSED uint cluster) {
  return fold(x, operation, demicl_lane() + 1);
}
