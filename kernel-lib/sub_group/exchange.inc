// The exchange primitive for VEC(TYPE): posts x, and returns the posts of all lanes once they have
// met and `combine` has run. Those of inactive lanes hold anything.
HELPER const private VEC(TYPE) *exchange(VEC(TYPE) x, combiner *combine, uint argument,
                                         private uint *active) {
private
  VEC(TYPE) *posts = demicl_posts(sizeof x);
  posts[demicl_lane()] = x;
  *active = demicl_meet(posts, combine, argument);
  return posts;
}

HELPER VEC(TYPE) from_lane(VEC(TYPE) x, uint lane) {
  uint active;
  return exchange(x, 0, 0, &active)[wrapped(lane)];
}
