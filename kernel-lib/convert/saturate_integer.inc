HELPER VEC(INTEGER) whole(VEC(INTEGER) x, UNUSED enum rounding rounding) { return x; }

HELPER VEC(TO) saturated(VEC(INTEGER) x) {
  if ((long)INTEGER_MIN < (long)MIN_OF(TO))
    x = (VEC(INTEGER))__builtin_elementwise_max(x, SPLAT(INTEGER, (INTEGER)MIN_OF(TO)));
  if (DIGITS_OF(INTEGER) > DIGITS_OF(TO))
    x = (VEC(INTEGER))__builtin_elementwise_min(x, SPLAT(INTEGER, (INTEGER)MAX_OF(TO)));
  return CONVERT(TO, x);
}
