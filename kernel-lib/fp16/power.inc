// Roots, powers and the gamma function.

BUILTIN halfn NAME(sqrt)(halfn x) { return rounded(NAME(sqrt)(to_float(x))); }

BUILTIN halfn NAME(rsqrt)(halfn x) { return rounded(1 / NAME(sqrt)(to_float(x))); }

// A third of the bits is within 4% of the root. One step of Halley's and one of Newton's follow.
BUILTIN halfn NAME(cbrt)(halfn x) {
  const float two_thirds_of_bias = 0x2a510000;
  halfn a = magnitude(x);
  floatn wide = to_float(a);
  floatn root =
      AS(float, CONVERT(int, CONVERT(float, AS(int, wide)) * (1.0f / 3) + two_thirds_of_bias));
  floatn cube = root * root * root;
  root *= (cube + 2 * wide) / (2 * cube + wide);
  root -= (root - wide / (root * root)) * (1.0f / 3);
  shortn is_own_root = AS(short, a) == (short)0 || AS(short, a) == (short)HALF_INFINITY;
  halfn y = choose(is_own_root, a, to_half(root));
  // One hard case, which comes back in every third binade.
  shortn is_hard = (AS(short, a) & (short)0x3ff) == (short)0x151 &&
                   (AS(short, y) & (short)0x3ff) == (short)0x18a;
  y = from_bits(AS(short, y) | (is_hard & (short)1));
  return odd(y, x);
}

BUILTIN halfn NAME(hypot)(halfn x, halfn y) {
  doublen a = to_double(x), b = to_double(y);
  const short infinity = HALF_INFINITY;
  return choose(magnitude_bits(x) == infinity || magnitude_bits(y) == infinity,
                from_bits(SPLAT(short, infinity)), rounded(NAME(sqrt)(mul_add(a, a, b * b))));
}

// For a positive, finite and normal x.
HELPER doublen finite_log2(doublen x) {
  const ulong lowest = as_ulong(M_SQRT1_2), fraction = (1UL << 52) - 1;
  ulongn shifted = AS(ulong, x) + (as_ulong(1.0) - lowest);
  doublen exponent = AS(double, shifted >> 52 | as_ulong(0x1p52)) - (0x1p52 + 1023);
  doublen m = AS(double, (shifted & fraction) + lowest), s = (m - 1) / (m + 1);
  return mul_add(s, POLYNOMIAL(s * s, precise_log2_terms), exponent);
}

HELPER doublen precise_log2(doublen a) {
  doublen value = finite_log2(a);
  value = a < (double)INFINITY ? value : a;
  return a == 0 ? (double)-INFINITY : value;
}

// Beyond 200, every half result has long been zero or infinite.
HELPER doublen precise_exp2(doublen x) {
  x = at_least(at_most(x, 200.0), -200.0);
  doublen sum = x + DOUBLE_ROUNDER, r = x - (sum - DOUBLE_ROUNDER);
  return AS(double, (AS(ulong, sum) + 1023) << 52) *
         mul_add(r, POLYNOMIAL(r, precise_exp2_terms), 1.0);
}

// 2^x. A power such as 3^7 is exactly a midpoint, and must round to even whichever way the
// evaluation errs. Rounding away the 8 bits that hold the error puts it back on the midpoint.
HELPER halfn power_of_two(doublen x) {
  return rounded(AS(double, (AS(ulong, precise_exp2(x)) + 0x80) & ~0xffUL));
}

HELPER doublen log2_of_magnitude(halfn x) { return precise_log2(to_double(magnitude(x))); }

HELPER halfn one_where(shortn mask, halfn value) {
  return choose(mask, from_bits(SPLAT(short, HALF_ONE)), value);
}

HELPER halfn nan_where(shortn mask, halfn value) {
  return choose(mask, from_bits(SPLAT(short, HALF_NAN)), value);
}

HELPER shortn is_below_zero(halfn x) { return AS(ushort, x) > (ushort)HALF_SIGN; }

BUILTIN halfn NAME(powr)(halfn x, halfn y) {
  return nan_where(is_below_zero(x), power_of_two(to_double(y) * log2_of_magnitude(x)));
}

BUILTIN halfn NAME(pow)(halfn x, halfn y) {
  halfn value = power_of_two(to_double(y) * log2_of_magnitude(x));
  value = one_where(magnitude_bits(x) == (short)HALF_ONE && !is_nan(y), value);

  floatn exponent = to_float(y), halved = exponent * 0.5f;
  shortn is_fraction = MASK(short, nearest_whole(exponent) != exponent);
  shortn is_odd = MASK(short, nearest_whole(halved) != halved) & ~is_fraction;
  value = choose(is_odd, odd(value, x), value);
  value = nan_where(is_fraction && is_below_zero(x) && magnitude_bits(x) != (short)HALF_INFINITY,
                    value);
  return one_where(MASK(short, exponent == 0) || AS(short, x) == (short)HALF_ONE, value);
}

BUILTIN halfn NAME(pown)(halfn x, intn n) {
  halfn value = power_of_two(CONVERT(double, n) * log2_of_magnitude(x));
  return one_where(MASK(short, n == 0), choose(CONVERT(short, n & 1), odd(value, x), value));
}

BUILTIN halfn NAME(rootn)(halfn x, intn n) {
  // No root is exactly a midpoint, but one comes within 2^-51 of it and must keep its side.
  halfn value = rounded(precise_exp2(log2_of_magnitude(x) / CONVERT(double, n)));
  value = choose(CONVERT(short, n & 1), odd(value, x), nan_where(is_below_zero(x), value));
  return nan_where(MASK(short, n == 0), value);
}

// The gamma function at x is 2^gamma_exponent(x) / gamma_divisor(x). Six steps up bring |x| to
// where Stirling's series is good to 1e-11, and Euler's reflection serves a negative x.
HELPER doublen gamma_exponent(doublen x) {
  const double ln_sqrt_2pi = 0x1.d67f1c864beb5p-1;
  doublen z = ABS(x) + 6, inverse = 1 / z;
  doublen series = mul_add(inverse, POLYNOMIAL(inverse * inverse, stirling_terms), ln_sqrt_2pi - z);
  doublen exponent = mul_add(z - 0.5, finite_log2(z), series * M_LOG2E);
  return x < 0 ? -exponent : exponent;
}

HELPER doublen gamma_divisor(doublen x) {
  doublen a = ABS(x), steps = (a + 1) * (a + 2) * ((a + 3) * (a + 4)) * (a + 5);
  doublen sum = x + DOUBLE_ROUNDER, r = x - (sum - DOUBLE_ROUNDER);
  doublen sine_over_pi = r * POLYNOMIAL(r * r, precise_sinc_terms);
  doublen reflected = AS(double, AS(ulong, sine_over_pi / steps) ^ AS(ulong, sum) << 63);
  return x < 0 ? reflected : x * steps;
}

BUILTIN halfn NAME(tgamma)(halfn x) {
  floatn wide = to_float(x);
  doublen bounded = CONVERT(double, at_most(wide, 12));
  halfn value = rounded(precise_exp2(gamma_exponent(bounded)) / gamma_divisor(bounded));
  return nan_where(is_below_zero(x) && MASK(short, nearest_whole(wide) == wide), value);
}

BUILTIN halfn NAME(lgamma)(halfn x) {
  // Any larger magnitude gives infinity too: by overflow, or as a pole.
  doublen bounded = CONVERT(double, at_least(at_most(to_float(x), 0x1p16f), -0x1p16f));
  doublen exponent = gamma_exponent(bounded) - precise_log2(ABS(gamma_divisor(bounded)));
  shortn is_zero = AS(short, x) == (short)HALF_ONE || AS(short, x) == as_short(2.0h);
  return choose(is_zero, from_bits(SPLAT(short, 0)), rounded(exponent * M_LN2));
}
