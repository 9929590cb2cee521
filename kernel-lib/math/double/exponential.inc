// Exponential and hyperbolic functions. Arguments are limited to just beyond where the result stops
// changing.

// e^x / 2^k, with the square in one double. It leaves about one input in 500 to the full estimate.
HELPER estimaten quick_exp(VEC(octaves) x) {
  doublen power = entry(exp_high, x.shifted), rest = x.r.lo + entry(exp_lack, x.shifted);
  doublen r = x.r.hi + rest;
  pairn value = exact_step(power, x.r.hi, power);
  value.lo += power * (r * r * SERIES(r, quick_exp_terms) + rest);
  return (estimaten){value, value.lo * quick_exp_error + quick_exp_step_error};
}

HELPER VEC(octaves) exp_steps(doublen x) { return in_steps(pair_of(x, -0.0)); }

HELPER VEC(octaves) exp2_steps(doublen x) {
  doublen shifted = 16 * x + DOUBLE_ROUNDER, rest = x - (shifted - DOUBLE_ROUNDER) * (1.0 / 16);
  return (VEC(octaves)){shifted, multiply(PAIR(ln_2), rest)};
}

HELPER VEC(octaves) exp10_steps(doublen x) { return in_steps(multiply(PAIR(ln_10), x)); }

HELPER doublen exp_from(VEC(octaves) (*steps_of)(doublen), double limit, double (*accurate)(double),
                        doublen x) {
  VEC(octaves) exponent = steps_of(x);
  doublen value;
  if (scaled_settles(quick_exp(exponent), exponent, &value))
    return value;
  // Masks make results that vanish common.
  if (!any_lane(!(x < -limit)))
    return 0;
  x = within(x, limit);
  exponent = steps_of(x);
  exponent.r = normalised(exponent.r);
  return settled(any_rounding_of(exp_significand(exponent), exponent), accurate, x);
}

BUILTIN doublen exp(doublen x) { return exp_from(exp_steps, 750, hard_exp, x); }

BUILTIN doublen exp2(doublen x) { return exp_from(exp2_steps, 1080, hard_exp2, x); }

BUILTIN doublen exp10(doublen x) { return exp_from(exp10_steps, 325, hard_exp10, x); }

// 1 / 2^k, or 0 where that is too small to count.
HELPER doublen scaled_one(VEC(octaves) x) {
  return x.shifted < DOUBLE_ROUNDER + 16 * 200 ? two_to(-scale_of(x)) : SPLAT(double, 0);
}

// (e^x - 1) / 2^k, for x from -40 on.
HELPER estimaten expm1_significand(VEC(octaves) x) {
  return exp_after(add(TABLE_PAIR(exp, x.shifted), -scaled_one(x)), x);
}

BUILTIN doublen expm1(doublen x) {
  x = at_most(at_least(x, -40.0), 710.0);
  VEC(octaves) exponent = reduce_for_exp(x);
  doublen value =
      settled(normal_rounding_of(expm1_significand(exponent), scale_of(exponent)), hard_expm1, x);
  return ABS(x) < 0x1p-60 ? x : value;
}

// (m + m / (m + 1)) / 2, where m = e^a - 1.
BUILTIN doublen sinh(doublen x) {
  doublen a = at_most(ABS(x), 711.0);
  VEC(octaves) exponent = reduce_for_exp(a);
  estimaten m = expm1_significand(exponent);
  doublen one = scaled_one(exponent);
  pairn first = normalised(m.value), second = scaled(divide(first, add(first, one)), one);
  estimaten twice = {ordered_add(first, second), 2 * m.error};
  return odd_unless_tiny(settled(normal_rounding_of(twice, scale_of(exponent) - 1), hard_sinh, a),
                         x);
}

BUILTIN doublen cosh(doublen x) {
  doublen a = at_most(ABS(x), 711.0);
  VEC(octaves) exponent = reduce_for_exp(a);
  estimaten power = exp_significand(exponent);
  doublen one = scaled_one(exponent);
  pairn first = normalised(power.value), second = divide(pair_of(one * one, -0.0), first);
  estimaten twice = {ordered_add(first, second), power.error};
  return settled(normal_rounding_of(twice, scale_of(exponent) - 1), hard_cosh, a);
}

// m / (m + 2), where m = e^2a - 1.
BUILTIN doublen tanh(doublen x) {
  doublen a = at_most(ABS(x), 20.0);
  VEC(octaves) exponent = reduce_for_exp(2 * a);
  estimaten m = expm1_significand(exponent);
  pairn above = normalised(m.value), below = add(above, two_to(1 - scale_of(exponent)));
  return odd_unless_tiny(
      rounded((estimaten){divide(above, below), m.error * (1 / below.hi)}, hard_tanh, a), x);
}
