HELPER VEC(TO) rounded(VEC(REAL) x, enum rounding rounding) {
  VEC(TO) nearest = CONVERT(TO, x);
  if (BITS_OF(REAL) <= BITS_OF(TO) || rounding == TO_NEAREST_EVEN)
    return nearest;
  VEC(REAL) back = CONVERT(REAL, nearest);
  return redirected(nearest, MASK(TO_BITS, back > x), MASK(TO_BITS, back < x), rounding);
}
