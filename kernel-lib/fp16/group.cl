// The work-group functions of a half, on a pocl that has them for float, and likewise pocl's own
// sub-group functions, for --no-sub-groups. A sum is kept in float and rounded at the end.
#include "fp16/lanes.h"

#define OPERATION add
#include "fp16/group.inc"
#undef OPERATION

#define OPERATION min
#include "fp16/group.inc"
#undef OPERATION

#define OPERATION max
#include "fp16/group.inc"
#undef OPERATION

IMPORTED float work_group_broadcast(float x, size_t i);
BUILTIN half work_group_broadcast(half x, size_t i) {
  return to_half(work_group_broadcast(to_float(x), i));
}

IMPORTED float work_group_broadcast(float x, size_t i, size_t j);
BUILTIN half work_group_broadcast(half x, size_t i, size_t j) {
  return to_half(work_group_broadcast(to_float(x), i, j));
}

IMPORTED float work_group_broadcast(float x, size_t i, size_t j, size_t k);
BUILTIN half work_group_broadcast(half x, size_t i, size_t j, size_t k) {
  return to_half(work_group_broadcast(to_float(x), i, j, k));
}

#define FUNCTION NAME(sub_group_broadcast)
#include "fp16/from_lane.inc"
#undef FUNCTION

#define FUNCTION NAME(sub_group_shuffle)
#include "fp16/from_lane.inc"
#undef FUNCTION

#define FUNCTION NAME(sub_group_shuffle_xor)
#include "fp16/from_lane.inc"
#undef FUNCTION

#define FUNCTION NAME(intel_sub_group_shuffle)
#include "fp16/from_lane.inc"
#undef FUNCTION

#define FUNCTION NAME(intel_sub_group_shuffle_xor)
#include "fp16/from_lane.inc"
#undef FUNCTION

IMPORTED float NAME(intel_sub_group_shuffle_up)(float x, float y, uint delta);
BUILTIN half NAME(intel_sub_group_shuffle_up)(half x, half y, uint delta) {
  return to_half(NAME(intel_sub_group_shuffle_up)(to_float(x), to_float(y), delta));
}

IMPORTED float NAME(intel_sub_group_shuffle_down)(float x, float y, uint delta);
BUILTIN half NAME(intel_sub_group_shuffle_down)(half x, half y, uint delta) {
  return to_half(NAME(intel_sub_group_shuffle_down)(to_float(x), to_float(y), delta));
}
