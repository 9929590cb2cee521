// The work-group functions of a half, on a pocl that has them for float. A sum is kept in float and
// rounded at the end.
#include "fp16/lanes.h"

#define GROUP(kind) JOIN(work_group_##kind##_, OPERATION)
#include "fp16/group_operations.inc"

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
