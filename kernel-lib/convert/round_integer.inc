HELPER VEC(TO) rounded(VEC(INTEGER) x, enum rounding rounding) {
  VEC(TO) nearest = CONVERT(TO, x);
  if (DIGITS_OF(INTEGER) <= TO_DIGITS || rounding == TO_NEAREST_EVEN)
    return nearest;
  // The largest integers round up, out of their type's range.
  const TO beyond = (TO)INTEGER_MAX, zero = 0;
  VEC(TO_BITS) is_beyond = MASK(TO_BITS, nearest >= beyond);
  VEC(INTEGER) back = CONVERT(INTEGER, nearest < beyond ? nearest : zero);
  return redirected(nearest, MASK(TO_BITS, back > x) | is_beyond,
                    MASK(TO_BITS, back < x) & ~is_beyond, rounding);
}
