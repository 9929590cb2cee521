#include "vload_half/load_lanes.inc"

BUILTIN VEC(float) NAME(VEC(vload_half))(size_t offset, const SPACE half *p) {
  return widen(VEC(load_lanes)(p + offset * WIDTH));
}

BUILTIN VEC(float) NAME(VEC(vloada_half))(size_t offset, const SPACE half *p) {
  return widen(VEC(load_lanes)(p + offset * vec_step(VEC(half))));
}
