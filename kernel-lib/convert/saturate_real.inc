IMPORTED VEC(REAL) rint(VEC(REAL) x);
IMPORTED VEC(REAL) ceil(VEC(REAL) x);
IMPORTED VEC(REAL) floor(VEC(REAL) x);

// Towards zero is left to the cast that follows.
HELPER VEC(REAL) whole(VEC(REAL) x, enum rounding rounding) {
  return rounding == TO_NEAREST_EVEN   ? rint(x)
         : rounding == TOWARD_POSITIVE ? ceil(x)
         : rounding == TOWARD_NEGATIVE ? floor(x)
                                       : x;
}

// Each bound is one instruction, and the first turns a NaN into the least value.
HELPER VEC(TO) saturated(VEC(REAL) x) {
  const REAL low = MIN_OF(TO), high = (REAL)MAX_OF(TO), zero = 0;
  if (IS_SIGNED(TO))
    x = x == x ? x : zero;
  x = x > low ? x : low;
  if (DIGITS_OF(TO) <= REAL_FRACTION_BITS + 1)
    return CONVERT(TO, x < high ? x : high);
  // `high` has been rounded up, and is itself out of range.
  return CONVERT(TO, x < high ? x : zero) | (MASK(TO, x >= high) & MAX_OF(TO));
}
