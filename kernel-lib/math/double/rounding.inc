// The test of whether an estimate settles the rounding. A verdict does not doubt a NaN.

// Below this, an odd function with a slope of 1 rounds to its argument.
#define TINY 0x1p-28
// Of the operations on normalised pairs in one function, relative to their result.
#define PAIR_ERROR 0x1p-98

typedef struct {
  doublen value;
  intn is_doubtful;
} VEC(verdict);

// With the error's sign.
HELPER doublen rounded_end(pairn value, doublen error) { return value.hi + (value.lo + error); }

HELPER VEC(verdict) rounding_of(estimaten x) {
  doublen high = rounded_end(x.value, x.error);
  return (VEC(verdict)){high, CONVERT(int, rounded_end(x.value, -x.error) < high)};
}

// Whether `value` is now the result in every lane. This test doubts a NaN, and so an overflow too.
HELPER bool settles(estimaten x, private doublen *value) {
  *value = rounded_end(x.value, x.error);
  return !IS_RARE(rounded_end(x.value, -x.error) != *value);
}

HELPER VEC(verdict) doubted_also(VEC(verdict) x, intn is_doubtful) {
  return (VEC(verdict)){x.value, x.is_doubtful | is_doubtful};
}

// In a function that is linear near 0, low parts underflow if `a` is minute, but not if it is 0.
HELPER estimaten with_underflow(estimaten x, doublen a) {
  return (estimaten){x.value, x.error + at_most(a, 0x1p-1000)};
}

// Of x 2^k, where that is not subnormal.
HELPER VEC(verdict) normal_rounding_of(estimaten x, ulongn k) {
  VEC(verdict) rounding = rounding_of(x);
  return (VEC(verdict)){times_power(rounding.value, AS(double, k)), rounding.is_doubtful};
}

// Of a positive x 2^k. A subnormal rounds as its sum with the least normal number does.
HELPER VEC(verdict) any_rounding_of(estimaten x, VEC(octaves) exponent) {
  ulongn k = scale_of(exponent);
  intn is_small = CONVERT(int, exponent.shifted < DOUBLE_ROUNDER - 16 * 1021);
  pairn value = normalised(x.value);
  doublen least = choose(is_small, two_to(-1022 - k), 0.0), offset = value.hi < least ? least : 0;
  VEC(verdict) rounding =
      rounding_of((estimaten){add(value, offset), x.error + offset * PAIR_ERROR});
  return (VEC(verdict)){times_power(rounding.value - offset, AS(double, k)),
                        rounding.is_doubtful | CONVERT(int, value.hi == least)};
}

// Whether `value` is now that in every lane, for an x from 1/2 to 4 and a result that is normal.
HELPER bool scaled_settles(estimaten x, VEC(octaves) exponent, private doublen *value) {
  x.error = ABS(exponent.shifted - DOUBLE_ROUNDER) > 16 * 1020 ? INFINITY : x.error;
  bool is_settled = settles(x, value);
  *value = AS(double, AS(ulong, *value) + (scale_of(exponent) << 52));
  return is_settled;
}

HELPER doublen settled(VEC(verdict) rounding, double (*accurate)(double), doublen x) {
  return settle(rounding.value, rounding.is_doubtful, accurate, x);
}

HELPER doublen settled(VEC(verdict) rounding, double (*accurate)(double, double), doublen x,
                       doublen y) {
  return settle(rounding.value, rounding.is_doubtful, accurate, x, y);
}

HELPER doublen rounded(estimaten estimate, double (*accurate)(double), doublen x) {
  return settled(rounding_of(estimate), accurate, x);
}

HELPER estimaten less_sure(estimaten x, double relative) {
  return (estimaten){x.value, ABS(x.value.hi) * relative + x.error};
}

// The low part may be large. It is rounded twice, and misses the constant's own.
HELPER estimaten times_constant(estimaten x, constant double *factor) {
  return (estimaten){multiply(PAIR(factor), x.value),
                     (ABS(x.value.lo) * 0x1p-51 + x.error) * factor[0]};
}

HELPER doublen odd_unless_tiny(doublen value, doublen x) {
  return ABS(x) < TINY ? x : times_sign(value, x);
}
