// Sizes, indices and masks, none of which needs another lane.

BUILTIN uint get_max_sub_group_size(void) { return demicl_lanes(); }
BUILTIN uint get_sub_group_id(void) { return demicl_sub_group(); }
BUILTIN uint get_sub_group_local_id(void) { return demicl_lane(); }

// The last sub-group may have fewer lanes than the others.
BUILTIN uint get_sub_group_size(void) {
  uint rest = demicl_work_group_size() - demicl_sub_group() * demicl_lanes();
  return __builtin_elementwise_min(rest, demicl_lanes());
}

BUILTIN uint get_num_sub_groups(void) {
  return (demicl_work_group_size() + demicl_lanes() - 1) / demicl_lanes();
}

IMPORTED size_t get_enqueued_local_size(uint dimension);

BUILTIN uint get_enqueued_num_sub_groups(void) {
  size_t items =
      get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
  return ((uint)items + demicl_lanes() - 1) / demicl_lanes();
}

HELPER uint4 as_ballot(uint mask) { return (uint4)(mask, 0, 0, 0); }
// A partial sub-group counts as a whole one here.
HELPER uint in_range(uint mask) { return mask & lanes_below(demicl_lanes()); }

BUILTIN uint4 get_sub_group_eq_mask(void) { return as_ballot(1U << demicl_lane()); }
BUILTIN uint4 get_sub_group_lt_mask(void) { return as_ballot(lanes_below(demicl_lane())); }
BUILTIN uint4 get_sub_group_le_mask(void) { return as_ballot(lanes_below(demicl_lane() + 1)); }
BUILTIN uint4 get_sub_group_ge_mask(void) {
  return as_ballot(in_range(~get_sub_group_lt_mask().x));
}
BUILTIN uint4 get_sub_group_gt_mask(void) {
  return as_ballot(in_range(~get_sub_group_le_mask().x));
}

BUILTIN int sub_group_ballot_bit_extract(uint4 ballot, uint lane) {
  return (int)(ballot[lane / 32 % 4] >> lane % 32 & 1);
}

BUILTIN int sub_group_inverse_ballot(uint4 ballot) { return (int)(ballot.x >> demicl_lane() & 1); }

BUILTIN uint sub_group_ballot_bit_count(uint4 ballot) {
  return __builtin_popcount(in_range(ballot.x));
}

BUILTIN uint sub_group_ballot_inclusive_scan(uint4 ballot) {
  return __builtin_popcount(ballot.x & get_sub_group_le_mask().x);
}

BUILTIN uint sub_group_ballot_exclusive_scan(uint4 ballot) {
  return __builtin_popcount(ballot.x & get_sub_group_lt_mask().x);
}

BUILTIN uint sub_group_ballot_find_lsb(uint4 ballot) {
  return in_range(ballot.x) ? first_lane(in_range(ballot.x)) : UINT_MAX;
}

BUILTIN uint sub_group_ballot_find_msb(uint4 ballot) {
  return in_range(ballot.x) ? 31 - __builtin_clz(in_range(ballot.x)) : UINT_MAX;
}
