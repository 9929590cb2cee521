#include "vload_half/load_lanes.inc"

BUILTIN halfn NAME(VEC(vload))(size_t offset, const SPACE half *p) {
  return AS(half, VEC(load_lanes)(p + offset * WIDTH));
}
