// Powers and roots. An exponent of up to 160 is within 2^-42, so a power is within 2^-39.3.

// The infinities and NaNs of the logarithm give just those that powr has.
HELPER doublen power_estimate(floatn x, doublen y) {
  doublen extreme = wide(with_log_limits(x, x));
  doublen exponent = y * choose((x > 0) & (x < INFINITY), fine_log2_estimate(wide(x)), extreme);
  return exp2_estimate(within(exponent, 160.0), 1);
}

// y ln x, with the error that exp_guess asks for.
HELPER guessn exponent_of(floatn x, floatn y) {
  guessn ln = log_guess(x);
  floatn sum = ln.hi + ln.lo;
  guessn product = exact_product(y, sum);
  floatn error = fused(ABS(product.hi), SPLAT(float, 0x1p-41f), SPLAT(float, EXP_GUESS_ERROR));
  return (guessn){product.hi, fused(y, ln.hi - sum + ln.lo, product.lo),
                  fused(ABS(y), 2 * ln.error, error)};
}

// Adding the error keeps an x that has no guess from passing for a tiny result.
HELPER bool power_settles(floatn x, floatn y, private floatn *value) {
  guessn exponent = exponent_of(x, y);
  floatn of_zero = y * -INFINITY, most = exponent.hi + exponent.error;
  return exp_settles(exponent, (x == 0 ? of_zero : most) < VANISHING_EXPONENT, value);
}

BUILTIN floatn powr(floatn x, floatn y) {
  floatn value;
  if (CAN_GUESS_BY_TABLE && power_settles(x, y, &value))
    return value;
  return rounded_anywhere(power_estimate(x, wide(y)), accurate_pow, x, wide(y));
}

BUILTIN floatn pow(floatn x, floatn y) { return pow_from_powr(powr(ABS(x), y), x, y); }

BUILTIN floatn pown(floatn x, intn n) {
  doublen y = CONVERT(double, n);
  return pown_from(rounded_anywhere(power_estimate(ABS(x), y), accurate_pow, ABS(x), y), x, n);
}

BUILTIN floatn rootn(floatn x, intn n) {
  doublen y = CONVERT(double, n);
  return rootn_from(rounded_anywhere(power_estimate(ABS(x), 1 / y), accurate_rootn, ABS(x), y), x,
                    n);
}

// With FMA, floats suffice: a step of Newton's from an exact residual, whose size is known to
// 2^-19.
BUILTIN floatn rsqrt(floatn x) {
  if (!demicl_has_fma())
    return rounded(1 / root_of(wide(x)), accurate_rootn, x, -2.0);
  floatn y = 1 / root_of(x), root = x * y;
  floatn e = fused(-fused(x, y, -root), y, fused(-root, y, SPLAT(float, 1)));
  floatn least = fused(y * (0.5f - 0x1p-20f), e, y), most = fused(y * (0.5f + 0x1p-20f), e, y);
  return settle(e == e ? least : y, (least < most) | (least > most), accurate_rootn, x, -2.0);
}

// One more step, from an exact residual. Its size is known to 2^-13.
HELPER guessn cbrt_guess(floatn a) {
  floatn inverse, root = rough_cube_root(a, &inverse);
  guessn square = exact_product(root, root);
  floatn lo =
      fused(-square.lo, root, fused(-square.hi, root, a)) * (inverse * inverse * (1.0f / 3));
  return unless(a < 0x1p-80f, (guessn){root, lo, lo * 0x1p-13f});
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

// A step of Newton's from the residual of the rounded root, which leaves 2^-44.
HELPER bool hypot_settles(floatn x, floatn y, private floatn *value) {
  floatn a = ABS(x), b = ABS(y), low = b < a ? b : a, high = b < a ? a : b;
  guessn square = exact_product(high, high), sum = exact_step(low, low, square.hi);
  floatn root = root_of(sum.hi);
  floatn rest = fused(-root, root, sum.hi) + (sum.lo + square.lo);
  guessn guess = {root, rest / (root + root), root * 0x1p-43f};
  return settles(unless(sum.hi < 0x1p-80f, guess), a + b == 0, value);
}

BUILTIN floatn hypot(floatn x, floatn y) {
  floatn value;
  if (demicl_has_fma() && hypot_settles(x, y, &value))
    return value;
  doublen a = wide(x), b = wide(y), estimate = root_of(mul_add(a, a, b * b));
  return with_hypot_limits(rounded_anywhere(estimate, accurate_hypot, x, b), x, y);
}
