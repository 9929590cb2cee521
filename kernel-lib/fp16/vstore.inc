#include "vstore_half/store_lanes.inc"

BUILTIN void NAME(VEC(vstore))(halfn x, size_t offset, SPACE half *p) {
  store_lanes(AS(ushort, x), p + offset * WIDTH);
}
