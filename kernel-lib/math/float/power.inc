// Powers and roots. An exponent of up to 160 is within 2^-42, so a power is within 2^-39.3.

// The infinities and NaNs of the logarithm give just those that powr has.
HELPER doublen power_estimate(floatn x, doublen y) {
  doublen extreme = wide(with_log_limits(x, x));
  doublen exponent = y * choose((x > 0) & (x < INFINITY), fine_log2_estimate(wide(x)), extreme);
  return exp2_estimate(within(exponent, 160.0), 1);
}

// The exponent y ln x has a low part of up to 2^-16, whose roundings cost 2^-37. Its own error
// counts twice, as the guess is up to 2.
HELPER bool power_settles(floatn x, floatn y, private floatn *value) {
  VEC(float_factors) factors = in_factors(x);
  guessn ln = log_guess(factors);
  ln = ordered_sum(ln.hi, ln.lo);
  guessn exponent = plus_small(exact_product(y, ln.hi), y, ln.lo);
  VEC(sixteenths) parts = in_steps(exponent.hi, guess_exp_step);
  parts.rest += exponent.lo;
  parts.all = parts.r + parts.rest;
  floatn error = fused(ABS(exponent.hi), SPLAT(float, 0x1p-41f), SPLAT(float, 0x1p-37f));
  error = fused(parts.all * parts.all, SPLAT(float, 0x1p-21f),
                fused(ABS(y) * 0x1p-26f, factors.r * factors.r, error));
  // An x that has no guess must not pass for a tiny result.
  floatn size = is_not_positive_normal(x) ? INFINITY : exponent.hi;
  return exp_settles(unless(ABS(size) > NORMAL_EXPONENT, ends_within(exp_guess(parts), error)),
                     parts, (x == 0 ? y * -INFINITY : size) < VANISHING_EXPONENT, value);
}

BUILTIN floatn powr(floatn x, floatn y) {
  floatn value;
  if (demicl_has_fma() && power_settles(x, y, &value))
    return value;
  return rounded_anywhere(power_estimate(x, wide(y)), accurate_pow, x, wide(y));
}

BUILTIN floatn pow(floatn x, floatn y) { return pow_from_powr(powr(ABS(x), y), x, y); }

// A NaN takes the guess from an n that a float may not hold.
BUILTIN floatn pown(floatn x, intn n) {
  floatn value, short_n = CONVERT(float, n);
  if (demicl_has_fma() && power_settles(ABS(x), ABS(short_n) < 0x1p24f ? short_n : NAN, &value))
    return AS(float, AS(uint, value) | (AS(uint, x) & AS(uint, n) << 31));
  doublen y = CONVERT(double, n);
  return pown_from(rounded_anywhere(power_estimate(ABS(x), y), accurate_pow, ABS(x), y), x, n);
}

BUILTIN floatn rootn(floatn x, intn n) {
  doublen y = CONVERT(double, n);
  return rootn_from(rounded_anywhere(power_estimate(ABS(x), 1 / y), accurate_rootn, ABS(x), y), x,
                    n);
}

// One step of fourth order from 12 bits, whose square is exact. It has four roundings.
HELPER endsn rsqrt_guess(floatn x) {
  floatn y = AS(float, AS(uint, rough_rsqrt(x)) >> 12 << 12), e = fused(-x, y * y, SPLAT(float, 1));
  guessn guess = {
      y,
      y * e * fused(fused(e, SPLAT(float, 0.3125f), SPLAT(float, 0.375f)), e, SPLAT(float, 0.5f))};
  return unless(AS(uint, x) - as_uint(0x1p-120f) > as_uint(0x1p120f) - as_uint(0x1p-120f),
                ends_of(guess));
}

// With FMA, floats suffice for the estimate too: a step of Newton's from an exact residual, whose
// size is known to 2^-19.
BUILTIN floatn rsqrt(floatn x) {
  if (!demicl_has_fma())
    return rounded(1 / root_of(wide(x)), accurate_rootn, x, -2.0);
  floatn value;
  if (settles(rsqrt_guess(x), &value))
    return value;
  floatn y = 1 / root_of(x), root = x * y;
  floatn e = fused(-fused(x, y, -root), y, fused(-root, y, SPLAT(float, 1)));
  floatn least = fused(y * (0.5f - 0x1p-20f), e, y), most = fused(y * (0.5f + 0x1p-20f), e, y);
  return settle(e == e ? least : y, (least < most) | (least > most), accurate_rootn, x, -2.0);
}

// Of a normal number without a sign, within about an ulp, by a step of high order on y = a^(-1/3)
// and one of Newton's. `inverse` is that y, within 2^-15.
HELPER floatn rough_cube_root(floatn a, private floatn *inverse) {
  floatn y = inverse_cube_root_guess(a);
  floatn e = mul_add(-a * y * y, y, 1.0f);
  y = mul_add(y * e, mul_add(e, mul_add(e, SPLAT(float, 14.0f / 81), 2.0f / 9), 1.0f / 3), y);
  floatn root = a * y * y;
  *inverse = y;
  return mul_add(root * (2.0f / 3), mul_add(-root, y, 1.0f), root);
}

// One more step, from an exact residual. Its size is known to 2^-13.
HELPER endsn cbrt_guess(floatn a) {
  floatn inverse, root = rough_cube_root(a, &inverse);
  guessn square = exact_product(root, root);
  floatn lo =
      fused(-square.lo, root, fused(-square.hi, root, a)) * (inverse * inverse * (1.0f / 3));
  return unless(a < 0x1p-80f, ends_of((guessn){root, lo}, 1 << 11));
}

// Two steps of high order on y = a^(-1/3). With e = 1 - a y^3, the root is a y^2 (1 - e)^(-2/3).
BUILTIN floatn cbrt(floatn x) {
  floatn value;
  if (demicl_has_fma() && settles(cbrt_guess(ABS(x)), x == 0, &value))
    return times_sign(value, x);
  doublen a = wide(ABS(x)), y = inverse_cube_root_guess(a), e = mul_add(-a * y, y * y, 1.0);
  y = mul_add(y * e, mul_add(e, mul_add(e, SPLAT(double, 14.0 / 81), 2.0 / 9), 1.0 / 3), y);
  doublen root = a * y * y;
  e = mul_add(-root, y, 1.0);
  root = mul_add(root * e, mul_add(e, SPLAT(double, 5.0 / 9), 2.0 / 3), root);
  return unless_extreme(times_sign(rounded(root, accurate_rootn, ABS(x), 3.0), x), x);
}

// A step of Newton's from the residual of the rounded root, which leaves 2^-44. That is 2^-18 of a
// low part that matters.
HELPER bool hypot_settles(floatn x, floatn y, private floatn *value) {
  floatn a = ABS(x), b = ABS(y), low = b < a ? b : a, high = b < a ? a : b;
  guessn square = exact_product(high, high), sum = exact_step(low, low, square.hi);
  return settles(unless(sum.hi < 0x1p-80f, ends_of(root_guess(plus_small(sum, square.lo)), 1 << 7)),
                 a + b == 0, value);
}

BUILTIN floatn hypot(floatn x, floatn y) {
  floatn value;
  if (demicl_has_fma() && hypot_settles(x, y, &value))
    return value;
  doublen a = wide(x), b = wide(y), estimate = root_of(mul_add(a, a, b * b));
  return with_hypot_limits(rounded_anywhere(estimate, accurate_hypot, x, b), x, y);
}
