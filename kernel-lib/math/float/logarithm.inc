// Logarithms and inverse hyperbolic functions, from ln m = 2 atanh((m - 1) / (m + 1)).

// e + log2((1 + s) / (1 - s)), within 2^-44.
HELPER doublen log2_from(doublen e, doublen s) {
  return mul_add(s, POLYNOMIAL(s * s, rough_log2_terms), e);
}

HELPER doublen log2_estimate(doublen x) {
  doublen e, m = split_normal(x, M_SQRT1_2, &e);
  return log2_from(e, (m - 1) / (m + 1));
}

// Within 2^-50, for use as an exponent.
HELPER doublen fine_log2_estimate(doublen x) {
  doublen e, m = split_normal(x, M_SQRT1_2, &e), s = (m - 1) / (m + 1);
  return mul_add(s, POLYNOMIAL(s * s, fine_log2_terms), e);
}

HELPER doublen log1p_estimate(doublen x) {
  doublen e, m = split_normal(1 + x, M_SQRT1_2, &e), f = m - 1;
  return log2_from(e, (e == 0 ? x : f) / (m + 1)) * M_LN2;
}

// ln x = e ln 2 - ln c + ln(1 + r): Tang, "Table-driven implementation of the logarithm function in
// IEEE floating-point arithmetic", 1990. It is within `error` and 2^-42 of hi.
HELPER guessn log_guess(floatn x) {
  uintn moved = AS(uint, x) - as_uint(181.0f / 256), row = moved >> 19;
  floatn e = CONVERT(float, AS(int, moved) >> 23), m = AS(float, AS(uint, x) - (moved >> 23 << 23));
  floatn r = fused(m, entry(guess_log_inverse, row), SPLAT(float, -1)), z = r * r;
  floatn large = fused(e, SPLAT(float, guess_log_step[0]), entry(guess_log_hi, row));
  floatn small = fused(e, SPLAT(float, guess_log_step[1]), entry(guess_log_lo, row));
  guessn ratio = exact_step(r, SPLAT(float, -0.5f), SPLAT(float, 1));
  guessn guess = exact_step(r, ratio.hi, large);
  guess.lo += fused(r, fused(z, POLYNOMIAL(r, guess_log_terms), ratio.lo), small);
  guess.error = fused(z, SPLAT(float, 0x1p-27f), ABS(small) * 0x1p-21f);
  return unless(is_not_positive_normal(x), guess);
}

// Here the sweep shows that `error` alone is enough.
BUILTIN floatn log(floatn x) {
  floatn value;
  if (CAN_GUESS_BY_TABLE && settles(log_guess(x), &value))
    return value;
  return with_log_limits(rounded(log2_estimate(wide(x)) * M_LN2, accurate_log, x), x);
}

BUILTIN floatn log2(floatn x) {
  floatn value;
  if (CAN_GUESS_BY_TABLE && settles(times(log_guess(x), guess_log2_e), &value))
    return value;
  return with_log_limits(rounded(log2_estimate(wide(x)), accurate_log2, x), x);
}

BUILTIN floatn log10(floatn x) {
  floatn value;
  if (CAN_GUESS_BY_TABLE && settles(times(log_guess(x), guess_log10_e), &value))
    return value;
  return with_log_limits(rounded(log2_estimate(wide(x)) * (M_LN2 * M_LOG10E), accurate_log10, x),
                         x);
}

BUILTIN floatn log1p(floatn x) {
  return with_log1p_limits(rounded(log1p_estimate(wide(x)), accurate_log1p, x), x);
}

// The root's error is too much of a small result, which takes Taylor's series.
BUILTIN floatn asinh(floatn x) {
  doublen a = wide(ABS(x)), z = a * a;
  doublen large = log2_estimate(a + root_of(z + 1)) * M_LN2;
  doublen small = mul_add(a * z, mul_add(z, SPLAT(double, 3.0 / 40), -1.0 / 6), a);
  floatn value = rounded(a < 0x1p-7 ? small : large, accurate_asinh, ABS(x));
  return ABS(x) < INFINITY ? times_sign(value, x) : x;
}

BUILTIN floatn acosh(floatn x) {
  doublen a = wide(x), root = root_of(mul_add(a, a, -1.0));
  return with_acosh_limits(rounded(log1p_estimate(a - 1 + root), accurate_acosh, x), x);
}

// A quotient of floats finds the exponent of (1 + a) / (1 - a), which saves one of doubles.
BUILTIN floatn atanh(floatn x) {
  floatn a = ABS(x), e;
  split_normal((1 + a) / (1 - a), M_SQRT1_2_F, &e);
  doublen power = power_of_two(wide(e) + DOUBLE_ROUNDER), more = 1 + power, less = 1 - power;
  doublen s = mul_add(wide(a), more, less) / mul_add(wide(a), less, more);
  return with_atanh_limits(rounded(log2_from(wide(e), s) * (M_LN2 / 2), accurate_atanh, a), x);
}
