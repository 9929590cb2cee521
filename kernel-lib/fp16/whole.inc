// Rounding to whole numbers.

#if HAS_HALF_CONVERSION
HELPER halfn whole(halfn x, enum rounding rounding) {
  return rounded(round_whole(to_float(x), rounding));
}

BUILTIN halfn NAME(round)(halfn x) {
  floatn wide = to_float(x);
  return rounded(round_whole(wide + with_sign_of(SPLAT(float, 0.5f), wide), TOWARD_ZERO));
}
#else
// The bits of a magnitude of 1 or more that lie below its units.
HELPER shortn fraction_mask(shortn bits) {
  shortn exponent = (bits - (short)HALF_ONE) >> (short)HALF_FRACTION_BITS & (short)15;
  return SPLAT(short, HALF_FRACTION) >> exponent;
}

// Adds `carry` to the magnitude and cuts off the fraction. A magnitude below 1 becomes 1 if its
// bits exceed `limit`, and otherwise 0.
HELPER halfn carry_and_cut(halfn x, shortn carry, shortn limit) {
  shortn bits = magnitude_bits(x), mask = fraction_mask(bits);
  shortn small = bits > limit ? SPLAT(short, HALF_ONE) : SPLAT(short, 0);
  shortn large = (bits + (carry & mask)) & ~mask;
  return choose(is_nan(x), from_bits(SPLAT(short, HALF_NAN)),
                from_bits((bits < (short)HALF_ONE ? small : large) | sign_bit(x)));
}

HELPER halfn whole(halfn x, enum rounding rounding) {
  if (rounding == TO_NEAREST_EVEN) {
    shortn mask = fraction_mask(magnitude_bits(x));
    shortn is_odd = MASK(short, (AS(short, x) & (mask + (short)1)) != (short)0);
    return carry_and_cut(x, (mask >> (short)1) - is_odd, SPLAT(short, HALF_ONE_HALF));
  }
  shortn negative = sign_mask(x);
  shortn outward = rounding == TOWARD_ZERO       ? SPLAT(short, 0)
                   : rounding == TOWARD_NEGATIVE ? negative
                                                 : ~negative;
  return carry_and_cut(x, outward, ~outward & (short)HALF_ONE);
}

BUILTIN halfn NAME(round)(halfn x) {
  shortn one_half = (fraction_mask(magnitude_bits(x)) >> (short)1) + (short)1;
  return carry_and_cut(x, one_half, SPLAT(short, HALF_ONE_HALF - 1));
}
#endif

BUILTIN halfn NAME(rint)(halfn x) { return whole(x, TO_NEAREST_EVEN); }

BUILTIN halfn NAME(trunc)(halfn x) { return whole(x, TOWARD_ZERO); }

BUILTIN halfn NAME(ceil)(halfn x) { return whole(x, TOWARD_POSITIVE); }

BUILTIN halfn NAME(floor)(halfn x) { return whole(x, TOWARD_NEGATIVE); }
