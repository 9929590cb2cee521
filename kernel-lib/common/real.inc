BUILTIN VEC(REAL) NAME(min)(VEC(REAL) x, VEC(REAL) y) { return y < x ? y : x; }

BUILTIN VEC(REAL) NAME(max)(VEC(REAL) x, VEC(REAL) y) { return x < y ? y : x; }

// fmin(fmax(x, low), high), with the choice between zeros fixed.
BUILTIN VEC(REAL) NAME(clamp)(VEC(REAL) x, VEC(REAL) low, VEC(REAL) high) {
  VEC(REAL) raised = x > low ? x : low;
  raised = low != low ? x : raised;
  VEC(REAL) lowered = raised < high ? raised : high;
  return high != high ? raised : lowered;
}

// x + (y - x) * a would lose y to cancellation, and overflow in the difference. This sum cannot
// overflow for a in [0, 1]: both products of the largest number round down, by more than 1 - a can
// round up.
BUILTIN VEC(REAL) NAME(mix)(VEC(REAL) x, VEC(REAL) y, VEC(REAL) a) { return x * (1 - a) + y * a; }

BUILTIN VEC(REAL) NAME(step)(VEC(REAL) edge, VEC(REAL) x) {
  return x < edge ? SPLAT(REAL, 0) : SPLAT(REAL, 1);
}

BUILTIN VEC(REAL) NAME(smoothstep)(VEC(REAL) edge0, VEC(REAL) edge1, VEC(REAL) x) {
// Each product that this fuses is exact, or far too small to count.
#pragma OPENCL FP_CONTRACT ON
  // Halving keeps the distance between far edges finite, and beside an edge below -1 it loses
  // nothing. Without such an edge, the distance cannot overflow.
  VEC(REAL) scale = edge0 < -1 ? SPLAT(REAL, 0.5) : SPLAT(REAL, 1), start = edge0 * scale;
  VEC(REAL) t = (x * scale - start) / (edge1 * scale - start);
  t = t > 0 ? t : SPLAT(REAL, 0);
  t = t < 1 ? t : SPLAT(REAL, 1);
  return t * t * (3 - 2 * t);
}

BUILTIN VEC(REAL) NAME(sign)(VEC(REAL) x) {
  VEC(REAL_BITS) sign = AS(REAL_BITS, x) & __builtin_astype((REAL)-0.0, REAL_BITS);
  VEC(REAL) magnitude = x != 0 ? SPLAT(REAL, 1) : SPLAT(REAL, 0);
  return x == x ? AS(REAL, AS(REAL_BITS, magnitude) | sign) : SPLAT(REAL, 0);
}

BUILTIN VEC(REAL) NAME(degrees)(VEC(REAL) x) { return x * (REAL)(180 / M_PI); }

BUILTIN VEC(REAL) NAME(radians)(VEC(REAL) x) { return x * (REAL)(M_PI / 180); }

#define ELEMENT REAL
#include "common/scalar_arguments.inc"
#undef ELEMENT
