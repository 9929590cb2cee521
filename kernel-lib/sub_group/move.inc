// Broadcasts, shuffles and rotations of VEC(TYPE).
#include "sub_group/exchange.inc"

BUILTIN VEC(TYPE) sub_group_broadcast(VEC(TYPE) x, uint lane) { return from_lane(x, lane); }

BUILTIN VEC(TYPE) sub_group_non_uniform_broadcast(VEC(TYPE) x, uint lane) {
  return from_lane(x, lane);
}

BUILTIN VEC(TYPE) intel_sub_group_shuffle(VEC(TYPE) x, uint lane) { return from_lane(x, lane); }

BUILTIN VEC(TYPE) intel_sub_group_shuffle_xor(VEC(TYPE) x, uint mask) {
  return from_lane(x, demicl_lane() ^ mask);
}

// `delta` may differ between lanes, so none can tell which of its two values is wanted.
BUILTIN VEC(TYPE) intel_sub_group_shuffle_down(VEC(TYPE) current, VEC(TYPE) next, uint delta) {
  uint lane = demicl_lane() + delta;
  VEC(TYPE) near = from_lane(current, lane), far = from_lane(next, lane);
  return lane < demicl_lanes() ? near : far;
}

BUILTIN VEC(TYPE) intel_sub_group_shuffle_up(VEC(TYPE) previous, VEC(TYPE) current, uint delta) {
  uint lane = demicl_lane() - delta;
  VEC(TYPE) near = from_lane(current, lane), far = from_lane(previous, lane);
  return lane < demicl_lanes() ? near : far;
}

#if WIDTH == 1

BUILTIN TYPE sub_group_broadcast_first(TYPE x) {
  uint active;
  const private TYPE *posts = exchange(x, 0, 0, &active);
  return posts[first_lane(active)];
}

BUILTIN TYPE sub_group_shuffle(TYPE x, uint lane) { return from_lane(x, lane); }

BUILTIN TYPE sub_group_shuffle_xor(TYPE x, uint mask) { return from_lane(x, demicl_lane() ^ mask); }

BUILTIN TYPE sub_group_shuffle_up(TYPE x, uint delta) {
  return from_lane(x, demicl_lane() - delta);
}

BUILTIN TYPE sub_group_shuffle_down(TYPE x, uint delta) {
  return from_lane(x, demicl_lane() + delta);
}

BUILTIN TYPE sub_group_rotate(TYPE x, int delta) { return from_lane(x, demicl_lane() + delta); }

BUILTIN TYPE sub_group_clustered_rotate(TYPE x, int delta, uint cluster) {
  uint lane = demicl_lane(), within = cluster - 1;
  return from_lane(x, (lane & ~within) | ((lane + delta) & within));
}

#endif
