BUILTIN realn fabs(realn x) { return ABS(x); }

BUILTIN realn copysign(realn x, realn y) { return times_sign(ABS(x), y); }

BUILTIN realn sqrt(realn x) { return root_of(x); }

BUILTIN realn mad(realn a, realn b, realn c) { return mul_add(a, b, c); }

BUILTIN realn nan(bitsn code) {
  return AS(REAL, (code & FRACTION_MASK) | BITS_OF(NAN) >> (REAL_FRACTION_BITS - 1)
                                                               << (REAL_FRACTION_BITS - 1));
}

// ---- Comparisons ----

BUILTIN realn fmax(realn x, realn y) {
  realn larger = x < y ? y : x;
  return x != x ? y : larger;
}

BUILTIN realn fmin(realn x, realn y) {
  realn smaller = y < x ? y : x;
  return x != x ? y : smaller;
}

BUILTIN realn maxmag(realn x, realn y) {
  realn value = ABS(y) > ABS(x) ? y : fmax(x, y);
  return ABS(x) > ABS(y) ? x : value;
}

BUILTIN realn minmag(realn x, realn y) {
  realn value = ABS(y) < ABS(x) ? y : fmin(x, y);
  return ABS(x) < ABS(y) ? x : value;
}

BUILTIN realn fdim(realn x, realn y) {
  realn difference = x - y;
  return x <= y ? SPLAT(REAL, 0) : difference;
}

BUILTIN realn nextafter(realn x, realn y) {
  bitsn larger = AS(REAL_BITS, x) + 1, smaller = AS(REAL_BITS, x) - 1;
  realn next = AS(REAL, (x < y) == (x > 0) ? larger : smaller);
  realn least = times_sign(AS(REAL, SPLAT(REAL_BITS, 1)), y), either = x + y;
  next = x == 0 ? least : next;
  next = x == y ? y : next;
  return ((x != x) | (y != y)) ? either : next;
}

// ---- Whole numbers ----

BUILTIN realn rint(realn x) { return nearest_whole(x); }

BUILTIN realn trunc(realn x) { return whole_part(x); }

BUILTIN realn floor(realn x) { return whole_below(x); }

BUILTIN realn ceil(realn x) {
  return demicl_has_rounding() ? __builtin_elementwise_ceil(x) : -whole_below(-x);
}

// A full half would also round up the number just below it.
BUILTIN realn round(realn x) {
  return whole_part(x + times_sign(SPLAT(REAL, BY_TYPE(0x1.fffffep-2, 0x1.fffffffffffffp-2)), x));
}

BUILTIN realn modf(realn x, private realn *whole) {
  *whole = whole_part(x);
  realn rest = ABS(x - *whole);
  return times_sign(x == *whole ? SPLAT(REAL, 0) : rest, x);
}

BUILTIN realn fract(realn x, private realn *whole) {
  *whole = whole_below(x);
  realn rest = at_most(x - *whole, BY_TYPE(0x1.fffffep-1, 0x1.fffffffffffffp-1));
  return ((x == 0) | (ABS(x) == INFINITY)) ? times_sign(SPLAT(REAL, 0), x) : rest;
}

// ---- Exponents ----

BUILTIN realn frexp(realn x, private intn *exponent) {
  realn e, m = split(ABS(x), (REAL)0.5, &e);
  *exponent = CONVERT(int, choose((x != 0) & (ABS(x) < INFINITY), e, SPLAT(REAL, 0)));
  return unless_extreme(times_sign(m, x), x);
}

BUILTIN realn logb(realn x) {
  realn e;
  split(ABS(x), (REAL)1, &e);
  return with_log_limits(e, ABS(x));
}

BUILTIN intn ilogb(realn x) {
  realn e;
  split(ABS(x), (REAL)1, &e);
  intn value = CONVERT(int, x == 0) ? SPLAT(int, INT_MIN) : CONVERT(int, e);
  return CONVERT(int, ABS(x) < INFINITY) ? value : SPLAT(int, INT_MAX);
}

// The last factor is as far from 1 as can be. If an earlier product is rounded, the result is 0.
BUILTIN realn ldexp(realn x, intn n) {
#if IS_FLOAT
  if (demicl_has_scaling())
    return scaled_by(x, CONVERT(REAL, n));
#endif
  realn all = within(CONVERT(REAL, n), 3 * (BIAS - 1)), last = within(all, BIAS - 1);
  return times_power(x, all - last + ROUNDER) * power_of_two(last + ROUNDER);
}

#if WIDTH > 1
BUILTIN realn fmax(realn x, REAL y) { return fmax(x, SPLAT(REAL, y)); }

BUILTIN realn fmin(realn x, REAL y) { return fmin(x, SPLAT(REAL, y)); }

BUILTIN realn ldexp(realn x, int n) { return ldexp(x, SPLAT(int, n)); }
#endif

#include "math/fma.inc"
#include "math/remainder.inc"
