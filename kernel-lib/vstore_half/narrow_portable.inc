// Adding a large power of two leaves room for just a half's bits, so the addition itself rounds to
// nearest, as all arithmetic does in OpenCL. The directed roundings then step back by one.
HELPER VEC(ushort) narrow(VEC(REAL) x, enum rounding rounding) {
  const REAL_BITS dropped = REAL_FRACTION_BITS - HALF_FRACTION_BITS;
  const REAL_BITS infinity = __builtin_astype((REAL)INFINITY, REAL_BITS);
  const REAL smallest_normal = HALF_SMALLEST_NORMAL;
  // Midway from the largest half to 2^16: the first value that rounds to infinity.
  const REAL overflow = 65520;

  VEC(REAL_BITS) bits = AS(REAL_BITS, x);
#if defined(__SPIR__) && WIDTH > 2
  // In SPIR-V this calls the device's fabs, and pocl 5 and 6 lose a vector wider than a register.
  VEC(REAL) magnitude;
#pragma unroll
  for (int i = 0; i < WIDTH; i++)
    magnitude[i] = ABS(x[i]);
#else
  VEC(REAL) magnitude = ABS(x);
#endif
  VEC(REAL) clamped = magnitude < overflow ? magnitude : overflow;

  // Subnormal halves are spaced as those of the lowest normal binade are.
  VEC(REAL) power = AS(REAL, AS(REAL_BITS, clamped) & infinity);
  VEC(REAL_BITS) binade = AS(REAL_BITS, power > smallest_normal ? power : smallest_normal);
  VEC(REAL) magic = AS(REAL, binade + (dropped << REAL_FRACTION_BITS));
  VEC(REAL) sum = clamped + magic;

  // The significand's leading one adds to the exponent, and so does a carry out of it.
  VEC(REAL_BITS) significand = AS(REAL_BITS, sum) - AS(REAL_BITS, magic);
  VEC(REAL_BITS) exponent = (binade - __builtin_astype(smallest_normal, REAL_BITS)) >> dropped;
  VEC(REAL_BITS) result = exponent + significand;

  if (rounding != TO_NEAREST_EVEN) {
    VEC(REAL) rounded = sum - magic;
    // Infinity must stay, so it is made to compare false, as a NaN.
    VEC(REAL_BITS) too_large = MASK(REAL_BITS, rounded > clamped + (x - x));
    VEC(REAL_BITS) too_small = MASK(REAL_BITS, rounded < clamped);
    VEC(REAL_BITS) away = rounding == TOWARD_ZERO       ? SPLAT(REAL_BITS, 0)
                          : rounding == TOWARD_POSITIVE ? MASK(REAL_BITS, x > 0)
                                                        : MASK(REAL_BITS, x < 0);
    result += (too_large & ~away) - (too_small & away);
  }

  // In integers, because -cl-finite-math-only in the caller would make x != x false.
  VEC(REAL_BITS) is_nan = -((infinity - AS(REAL_BITS, magnitude)) >> (8 * sizeof(REAL) - 1));
  VEC(REAL_BITS) payload = ((bits >> dropped) & (HALF_QUIET - 1)) | HALF_QUIET;
  VEC(REAL_BITS) sign = (bits >> (8 * sizeof(REAL) - 16)) & HALF_SIGN;
  return CONVERT(ushort, sign | result | (payload & is_nan));
}
