// The calls that a kernel makes, and what each lane must get from them.
#ifndef DEMICL_TEST_CALLS_H
#define DEMICL_TEST_CALLS_H

#include "values.h"

#include <CL/cl.h>

enum { MAX_LANES = 32, MAX_WIDTH = 16, MAX_CALLS = 128 };

// As in Inputs/functions.cl. The lanes of a sub-group agree on the shared members.
struct arguments {
  cl_uint4 shared_bits;
  cl_uint sub_group_is_active, lane_is_active;
  cl_uint index, shared_lane;
  cl_int shared_delta;
};

struct lane {
  struct arguments arguments;
  uint64_t x[2 * MAX_WIDTH];
};

struct sub_group {
  int id, total;   // in the work-group
  int size, count; // of lanes: the greatest, and this sub-group's
  struct lane lanes[MAX_LANES];
};

// clang-format off
enum meaning {
  REDUCE, INCLUSIVE, EXCLUSIVE,
  BROADCAST, FIRST, SHUFFLE, SHUFFLE_XOR, SHUFFLE_UP, SHUFFLE_DOWN, ROTATE, PAIR_UP, PAIR_DOWN,
  ELECT, ALL_EQUAL, BALLOT, INVERSE_BALLOT, BIT_EXTRACT, BIT_COUNT, BITS_THROUGH, BITS_BELOW,
  FIND_LSB, FIND_MSB, MASK_EQ, MASK_GE, MASK_GT, MASK_LE, MASK_LT,
  LANE_ID, LANE_COUNT, MAX_LANE_COUNT, SUB_GROUP_ID, SUB_GROUP_COUNT
};
// clang-format on

struct call {
  char text[128];
  enum meaning meaning;
  enum operation operation;
  int cluster; // 0 for the whole sub-group
  int width;   // of the result
  bool gives_uint, needs_all_lanes;
};

struct calls {
  size_t count;
  struct call list[MAX_CALLS];
};

// The Khronos functions that take `type`.
void list_typed_calls(struct calls *calls, const struct type *type, int size, uint64_t *seed);
// The queries, votes, ballots and logical operations, on values of type uint.
void list_untyped_calls(struct calls *calls, int size, uint64_t *seed);
void list_intel_calls(struct calls *calls, const struct type *type);

struct expectation {
  enum { UNDEFINED, EXACTLY, ANY_NAN, ANY_ZERO } kind;
  uint64_t bits;
};

bool is_active(const struct call *call, const struct sub_group *group, int lane);
// One element of the result of an active lane.
struct expectation expect(const struct call *call, const struct type *type,
                          const struct sub_group *group, int lane, int element);

#endif
