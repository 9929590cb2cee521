// Floating-point numbers of 256 bits. An operation is within a few units of the last bit.
#ifndef DEMICL_MATH_DOUBLE_BIG_H
#define DEMICL_MATH_DOUBLE_BIG_H

#include "math/integers.h"

#define SHARED __attribute__((noinline))

// 0.words times 2^exponent. The first bit of the first word is set, unless all are 0.
typedef struct {
  ulong words[4];
  int exponent, is_negative;
} big;

// An infinity or a NaN gives some large number.
SHARED big big_of(double x);
// Within 2^-180 of a midpoint counts as on it, since only an exact result comes so near.
SHARED double big_rounded(big x);
SHARED big big_plus(big a, big b);
SHARED big big_times(big a, big b);
// What is left of a number without a sign beyond its whole part.
SHARED big big_fraction(big x);
SHARED big big_inverse(big x);
SHARED big big_inverse_root(big x);

// Four words and the exponent, as utils/doubles.sollya writes them.
HELPER big big_constant(constant ulong *at) {
  return (big){{at[0], at[1], at[2], at[3]}, (int)at[4], 0};
}

HELPER big big_scaled(big x, int exponent) {
  x.exponent += exponent;
  return x;
}

HELPER big big_negated(big x) {
  x.is_negative = !x.is_negative;
  return x;
}

HELPER big big_minus(big a, big b) { return big_plus(a, big_negated(b)); }

HELPER big big_over(big a, big b) { return big_times(a, big_inverse(b)); }

#endif
