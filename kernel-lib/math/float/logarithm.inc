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

// x is 2^e (1 + r) / c: Tang, "Table-driven implementation of the logarithm function in IEEE
// floating-point arithmetic", 1990.
typedef struct {
  // e ln 2 - ln c
  guessn node;
  floatn r;
} VEC(float_factors);

HELPER VEC(float_factors) in_factors(floatn x) {
  uintn moved = AS(uint, x) - as_uint(181.0f / 256), row = moved >> 19,
        exponent = moved >> 23 << 23;
  floatn e = CONVERT(float, AS(int, exponent)), m = AS(float, AS(uint, x) - exponent);
  floatn step = guess_ln_2[0] * 0x1p-23f, part = entry(guess_log_hi, row),
         hi = fused(e, step, part);
  floatn small = fused(e, SPLAT(float, guess_ln_2[1] * 0x1p-23f), entry(guess_log_lo, row));
  return (VEC(float_factors)){{hi, fused(e, step, -hi) + part + small},
                              fused(m, entry(guess_log_inverse, row), SPLAT(float, -1))};
}

// Within r^2 / 2^27 and 2^-42 of hi.
HELPER guessn log_guess(VEC(float_factors) x) {
  guessn ratio = exact_step(x.r, SPLAT(float, -0.5f), SPLAT(float, 1));
  ratio = plus_small(ratio, x.r * x.r, HORNER(x.r, guess_log_terms));
  return plus_small(exact_step(x.r, ratio.hi, x.node.hi), fused(x.r, ratio.lo, x.node.lo));
}

HELPER bool log_settles(guessn guess, floatn x, private floatn *value) {
  return settles(unless(is_not_positive_normal(x), ends_of(guess)), value);
}

// For x from above -1 to 2^24. Near 0, c is 1.
HELPER guessn log1p_guess(guessn x) {
  floatn sum = 1 + x.hi;
  intn is_near = ABS(x.hi) < 0x1p-5f;
  VEC(float_factors) parts = in_factors(sum);
  parts.r = is_near ? x.hi : parts.r;
  floatn lost = is_near ? x.lo : x.hi - (sum - 1) + x.lo;
  return plus_small(log_guess(parts), lost / sum);
}

BUILTIN floatn log(floatn x) {
  floatn value;
  if (demicl_has_fma() && log_settles(log_guess(in_factors(x)), x, &value))
    return value;
  return with_log_limits(rounded(log2_estimate(wide(x)) * M_LN2, accurate_log, x), x);
}

BUILTIN floatn log2(floatn x) {
  floatn value;
  if (demicl_has_fma() && log_settles(times(log_guess(in_factors(x)), guess_log2_e), x, &value))
    return value;
  return with_log_limits(rounded(log2_estimate(wide(x)), accurate_log2, x), x);
}

BUILTIN floatn log10(floatn x) {
  floatn value;
  if (demicl_has_fma() && log_settles(times(log_guess(in_factors(x)), guess_log10_e), x, &value))
    return value;
  return with_log_limits(rounded(log2_estimate(wide(x)) * (M_LN2 * M_LOG10E), accurate_log10, x),
                         x);
}

BUILTIN floatn log1p(floatn x) {
  floatn value;
  intn is_unserved = AS(uint, 1 + x) - 1 >= as_uint(0x1p23f);
  if (demicl_has_fma() &&
      settles(unless(is_unserved, ends_of(log1p_guess((guessn){x, -0.0f}))), &value))
    return times_sign(ABS(value), x);
  return with_log1p_limits(rounded(log1p_estimate(wide(x)), accurate_log1p, x), x);
}

// Beyond this, a square and its sum with 1 are not both exact in a pair.
#define LARGE_SIDE 4095

// Near 0, the root's low part is many ulps of the result, and may cancel.
HELPER endsn asinh_guess(floatn a) {
  guessn root = root_guess(exact_step(a, a, SPLAT(float, 1)));
  return unless(a > LARGE_SIDE,
                ends_of(log1p_guess(plus_small(ordered_sum(a, root.hi - 1), root.lo)), 32));
}

// The root's error is too much of a small result, which takes Taylor's series.
BUILTIN floatn asinh(floatn x) {
  floatn value;
  if (demicl_has_fma() && settles(asinh_guess(ABS(x)), &value))
    return times_sign(value, x);
  doublen a = wide(ABS(x)), z = a * a;
  doublen large = log2_estimate(a + root_of(z + 1)) * M_LN2;
  doublen small = mul_add(a * z, mul_add(z, SPLAT(double, 3.0 / 40), -1.0 / 6), a);
  value = rounded(a < 0x1p-7 ? small : large, accurate_asinh, ABS(x));
  return ABS(x) < INFINITY ? times_sign(value, x) : x;
}

HELPER endsn acosh_guess(floatn x) {
  guessn square = exact_product(x, x);
  floatn less_one = fused(x, x, SPLAT(float, -1));
  guessn root = root_guess((guessn){less_one, square.hi - 1 - less_one + square.lo});
  return unless(AS(uint, x) > as_uint((float)LARGE_SIDE),
                ends_of(log1p_guess(plus_small(ordered_sum(root.hi, x - 1), root.lo))));
}

BUILTIN floatn acosh(floatn x) {
  floatn value;
  if (demicl_has_fma() && settles(acosh_guess(x), &value))
    return value;
  doublen a = wide(x), root = root_of(mul_add(a, a, -1.0));
  return with_acosh_limits(rounded(log1p_estimate(a - 1 + root), accurate_acosh, x), x);
}

// Twice the result is ln(1 + 2a / (1 - a)).
HELPER endsn twice_atanh_guess(floatn a) {
  guessn below = ordered_sum(SPLAT(float, 1), -a);
  floatn above = a + a, inverse = 1 / below.hi, ratio = above * inverse;
  floatn rest = fused(-ratio, below.lo, fused(-ratio, below.hi, above)) * inverse;
  return unless(a > 1 - 0x1p-20f, ends_of(log1p_guess((guessn){ratio, rest})));
}

// A quotient of floats finds the exponent of (1 + a) / (1 - a), which saves one of doubles.
BUILTIN floatn atanh(floatn x) {
  floatn a = ABS(x), e, value;
  if (demicl_has_fma() && settles(twice_atanh_guess(a), &value))
    return times_sign(0.5f * value, x);
  split_normal((1 + a) / (1 - a), M_SQRT1_2_F, &e);
  doublen power = power_of_two(wide(e) + DOUBLE_ROUNDER), more = 1 + power, less = 1 - power;
  doublen s = mul_add(wide(a), more, less) / mul_add(wide(a), less, more);
  return with_atanh_limits(rounded(log2_from(wide(e), s) * (M_LN2 / 2), accurate_atanh, a), x);
}
