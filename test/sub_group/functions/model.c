// What the specifications, and demicl's promise of ascending lane order, give each lane.
#include "calls.h"

static const struct expectation undefined = {UNDEFINED, 0};

static struct expectation exactly(uint64_t bits) { return (struct expectation){EXACTLY, bits}; }
static uint32_t lanes_below(int lane) { return (uint32_t)((1ULL << lane) - 1); }

bool is_active(const struct call *call, const struct sub_group *group, int lane) {
  if (lane < 0 || lane >= group->count)
    return false;
  const struct arguments *arguments = &group->lanes[lane].arguments;
  return call->needs_all_lanes ? arguments->sub_group_is_active : arguments->lane_is_active;
}

static int first_active(const struct call *call, const struct sub_group *group) {
  int lane = 0;
  while (!is_active(call, group, lane))
    lane++;
  return lane;
}

static struct expectation fold(const struct call *call, const struct type *type,
                               const struct sub_group *group, int first, int end) {
  bool orders_reals = type->kind == REAL && (call->operation == MIN || call->operation == MAX);
  bool started = false, has_zero[2] = {false, false};
  uint64_t result = identity(type, call->operation);
  for (int lane = first; lane < end; lane++) {
    if (!is_active(call, group, lane))
      continue;
    uint64_t x = group->lanes[lane].x[0];
    // fmin and fmax leave open a signalling NaN, and the order of the two zeros.
    if (orders_reals && is_signalling(type, x))
      return undefined;
    if (orders_reals && to_real(type, x) == 0)
      has_zero[x != 0] = true;
    result = started || type->kind != REAL ? combine(type, call->operation, result, x) : x;
    started = true;
  }
  if (has_zero[0] && has_zero[1] && to_real(type, result) == 0)
    return (struct expectation){ANY_ZERO, result};
  return (struct expectation){is_nan(type, result) ? ANY_NAN : EXACTLY, result};
}

static struct expectation all_equal(const struct call *call, const struct type *type,
                                    const struct sub_group *group) {
  int first = first_active(call, group);
  uint64_t x = group->lanes[first].x[0];
  for (int lane = first + 1; lane < group->count; lane++) {
    uint64_t y = group->lanes[lane].x[0];
    if (is_active(call, group, lane) &&
        (type->kind == REAL ? to_real(type, x) != to_real(type, y) : x != y))
      return exactly(0);
  }
  // Whether a lone lane is compared with itself is not specified.
  return is_nan(type, x) ? undefined : exactly(1);
}

static uint32_t ballot(const struct call *call, const struct sub_group *group) {
  uint32_t bits = 0;
  for (int lane = 0; lane < group->count; lane++)
    bits |= (uint32_t)(is_active(call, group, lane) && group->lanes[lane].x[0]) << lane;
  return bits;
}

static struct expectation value_of(const struct call *call, const struct sub_group *group, int lane,
                                   int element) {
  return is_active(call, group, lane) ? exactly(group->lanes[lane].x[element]) : undefined;
}

// Intel's relative shuffles take lanes beyond either end from their other operand.
static struct expectation value_of_pair(const struct call *call, const struct sub_group *group,
                                        int lane, int element) {
  bool beyond = lane < 0 || lane >= group->size;
  return value_of(call, group, lane & (group->size - 1), beyond * MAX_WIDTH + element);
}

struct expectation expect(const struct call *call, const struct type *type,
                          const struct sub_group *group, int lane, int element) {
  const struct lane *own = group->lanes + lane;
  const struct arguments *a = &own->arguments;
  int index = (int)a->index, cluster = call->cluster ? call->cluster : group->size;
  int start = lane - lane % cluster;
  uint32_t all = lanes_below(group->size), bits = (uint32_t)own->x[0] & all;
  // Only the first word of a mask has lanes.
  uint32_t word = element == 0 ? all : 0;
  switch (call->meaning) {
  case REDUCE:
    return fold(call, type, group, start, start + cluster);
  case INCLUSIVE:
    return fold(call, type, group, 0, lane + 1);
  case EXCLUSIVE:
    return fold(call, type, group, 0, lane);
  case BROADCAST:
    return value_of(call, group, (int)a->shared_lane, element);
  case FIRST:
    return value_of(call, group, first_active(call, group), element);
  case SHUFFLE:
    return value_of(call, group, index, element);
  case SHUFFLE_XOR:
    return value_of(call, group, lane ^ index, element);
  case SHUFFLE_UP:
    return value_of(call, group, lane - index, element);
  case SHUFFLE_DOWN:
    return value_of(call, group, lane + index, element);
  case ROTATE:
    return value_of(call, group, start + ((lane + a->shared_delta) & (cluster - 1)), element);
  case PAIR_UP:
    return value_of_pair(call, group, lane - index, element);
  case PAIR_DOWN:
    return value_of_pair(call, group, lane + index, element);
  case ELECT:
    return exactly(lane == first_active(call, group));
  case ALL_EQUAL:
    return all_equal(call, type, group);
  case BALLOT:
    return exactly(word & ballot(call, group));
  case INVERSE_BALLOT:
    return exactly(a->shared_bits.s[0] >> lane & 1);
  case BIT_EXTRACT:
    return exactly(bits >> index & 1);
  case BIT_COUNT:
    return exactly(__builtin_popcount(bits));
  case BITS_THROUGH:
    return exactly(__builtin_popcount(bits & lanes_below(lane + 1)));
  case BITS_BELOW:
    return exactly(__builtin_popcount(bits & lanes_below(lane)));
  case FIND_LSB:
    return bits ? exactly(__builtin_ctz(bits)) : undefined;
  case FIND_MSB:
    return bits ? exactly(31 - __builtin_clz(bits)) : undefined;
  case MASK_EQ:
    return exactly(word & 1U << lane);
  case MASK_GE:
    return exactly(word & ~lanes_below(lane));
  case MASK_GT:
    return exactly(word & ~lanes_below(lane + 1));
  case MASK_LE:
    return exactly(word & lanes_below(lane + 1));
  case MASK_LT:
    return exactly(word & lanes_below(lane));
  case LANE_ID:
    return exactly(lane);
  case LANE_COUNT:
    return exactly(group->count);
  case MAX_LANE_COUNT:
    return exactly(group->size);
  case SUB_GROUP_ID:
    return exactly(group->id);
  case SUB_GROUP_COUNT:
    return exactly(group->total);
  }
  return undefined;
}
