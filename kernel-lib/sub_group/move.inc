// Broadcasts, shuffles and rotations of VEC(TYPE).

// Any index is safe. The specification leaves the result open for one that is out of range.
#if WIDTH == 1
EXCHANGE TYPE demicl_shuffle(TYPE x, uint lane);
#else
HELPER VEC(TYPE) demicl_shuffle(VEC(TYPE) x, uint lane) {
#pragma unroll
  for (int i = 0; i < WIDTH; i++)
    x[i] = demicl_shuffle(x[i], lane);
  return x;
}
#endif

BUILTIN VEC(TYPE) sub_group_broadcast(VEC(TYPE) x, uint lane) { return demicl_shuffle(x, lane); }

BUILTIN VEC(TYPE) sub_group_non_uniform_broadcast(VEC(TYPE) x, uint lane) {
  return demicl_shuffle(x, lane);
}

#if TYPE_IS_INTEGER && INTEGER_MAX <= USHRT_MAX
BUILTIN VEC(TYPE) intel_sub_group_broadcast(VEC(TYPE) x, uint lane) {
  return demicl_shuffle(x, lane);
}
#endif

BUILTIN VEC(TYPE) intel_sub_group_shuffle(VEC(TYPE) x, uint lane) {
  return demicl_shuffle(x, lane);
}

BUILTIN VEC(TYPE) intel_sub_group_shuffle_xor(VEC(TYPE) x, uint mask) {
  return demicl_shuffle(x, demicl_lane() ^ mask);
}

// `delta` may differ between lanes, so none can tell which of its two values is wanted.
BUILTIN VEC(TYPE) intel_sub_group_shuffle_down(VEC(TYPE) current, VEC(TYPE) next, uint delta) {
  uint lane = demicl_lane() + delta;
  VEC(TYPE) near = demicl_shuffle(current, lane), far = demicl_shuffle(next, lane);
  return lane < demicl_lanes() ? near : far;
}

BUILTIN VEC(TYPE) intel_sub_group_shuffle_up(VEC(TYPE) previous, VEC(TYPE) current, uint delta) {
  uint lane = demicl_lane() - delta;
  VEC(TYPE) near = demicl_shuffle(current, lane), far = demicl_shuffle(previous, lane);
  return lane < demicl_lanes() ? near : far;
}

#if WIDTH == 1

BUILTIN TYPE sub_group_broadcast_first(TYPE x) {
  return demicl_shuffle(x, first_lane(active_lanes()));
}

BUILTIN TYPE sub_group_shuffle(TYPE x, uint lane) { return demicl_shuffle(x, lane); }

BUILTIN TYPE sub_group_shuffle_xor(TYPE x, uint mask) {
  return demicl_shuffle(x, demicl_lane() ^ mask);
}

BUILTIN TYPE sub_group_shuffle_up(TYPE x, uint delta) {
  return demicl_shuffle(x, demicl_lane() - delta);
}

BUILTIN TYPE sub_group_shuffle_down(TYPE x, uint delta) {
  return demicl_shuffle(x, demicl_lane() + delta);
}

BUILTIN TYPE sub_group_rotate(TYPE x, int delta) {
  return demicl_shuffle(x, demicl_lane() + delta);
}

BUILTIN TYPE sub_group_clustered_rotate(TYPE x, int delta, uint cluster) {
  uint lane = demicl_lane(), within = cluster - 1;
  return demicl_shuffle(x, (lane & ~within) | ((lane + delta) & within));
}

#endif
