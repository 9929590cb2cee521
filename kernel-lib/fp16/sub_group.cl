// Half forms of pocl's own sub-group functions, for a pocl that is linked with this library.
#include "fp16/lanes.h"

// The headers of pocl 4 to 6 do not rename these.
#ifdef POCL_KEEPS_SUB_GROUP_NAMES
#undef NAME
#define NAME(name) name
#endif

#define GROUP(kind) NAME(JOIN(sub_group_##kind##_, OPERATION))
#include "fp16/group_operations.inc"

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
