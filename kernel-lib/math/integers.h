// Doubles as integers with an exponent, for scalar code.
#ifndef DEMICL_MATH_INTEGERS_H
#define DEMICL_MATH_INTEGERS_H

#include "math/rare.h"

#define WIDTH_SUFFIX

typedef unsigned _BitInt(128) uint128;

// |x| is the result times 2^exponent. Its highest bit is bit 52.
HELPER ulong significand(double x, private int *exponent) {
  double e, m = split(ABS(x), 1.0, &e);
  *exponent = (int)e - 52;
  return (ulong)(long)(m * 0x1p52);
}

// The lowest bit tells whether any was lost.
HELPER uint128 shifted_down(uint128 x, int count) {
  return count > 127 ? x != 0 : x >> count | (x >> count << count != x);
}

// Of a number that is not 0.
HELPER int leading_zeros(uint128 x) {
  return x >> 64 ? __builtin_clzl((ulong)(x >> 64)) : 64 + __builtin_clzl((ulong)x);
}

// To x 2^exponent, for an x that is not 0.
HELPER double nearest_double(uint128 x, int exponent) {
  int zeros = leading_zeros(x), biased = exponent + 127 - zeros + 1023,
      lost = biased < 1 ? 1 - biased : 0;
  if (biased > 2046)
    return INFINITY;
  // Two bits beyond the significand decide the rounding. Its carry goes into the exponent.
  ulong kept = (ulong)shifted_down(x << zeros, 73 + lost);
  ulong nearest = (kept + 1 + (kept >> 2 & 1)) >> 2;
  return as_double(((ulong)(biased + lost - 1) << 52) + nearest);
}

#endif
