// Exponential and hyperbolic functions. Arguments are limited to just beyond where the result stops
// changing.

// 2^(x scale), within 2^-39.6. The bits that a NaN would add to the exponent are zeros, as it comes
// from a float.
HELPER doublen exp2_estimate(doublen x, double scale) {
  doublen shifted = mul_add(x, SPLAT(double, scale), DOUBLE_ROUNDER);
  doublen f = mul_add(x, SPLAT(double, scale), DOUBLE_ROUNDER - shifted);
  return AS(double, AS(ulong, POLYNOMIAL(f, rough_exp2_terms)) + (AS(ulong, shifted) << 52));
}

// The same less 1, within 2^-43.
HELPER doublen exp2m1_estimate(doublen x, double scale) {
  doublen t = x * scale, shifted = t + DOUBLE_ROUNDER, f = t - (shifted - DOUBLE_ROUNDER);
  doublen power = power_of_two(shifted);
  return mul_add(power * f, POLYNOMIAL(f, rough_exp2m1_terms), -(1 - power));
}

// e^x is 2^(k/16) e^(r + rest), where the power is rounded as the table's is: Tang, "Table-driven
// implementation of the exponential function in IEEE floating-point arithmetic", 1989.
typedef struct {
  // k + FLOAT_ROUNDER
  floatn shifted, r, rest;
  // r + rest, within an ulp or so. The longest chain of steps goes through it.
  floatn all;
} VEC(sixteenths);

// `step` is the x of 2^(1/16). r is still in the unit of x.
HELPER VEC(sixteenths) in_steps(floatn x, constant float *step) {
  floatn shifted = fused(x, SPLAT(float, 1 / step[0]), SPLAT(float, FLOAT_ROUNDER));
  floatn k = shifted - FLOAT_ROUNDER, r = fused(k, SPLAT(float, -step[0]), x);
  floatn rest = fused(k, SPLAT(float, -step[1]), entry(guess_exp_lack, shifted));
  return (VEC(sixteenths)){shifted, r, rest, r + rest};
}

// For the step 1/16, with no product. `shifted` is smaller by that factor, but has the same low
// bits.
HELPER VEC(sixteenths) in_binary_steps(floatn x) {
  floatn shifted = x + FLOAT_ROUNDER / 16, r = x - (shifted - FLOAT_ROUNDER / 16);
  floatn rest = entry(guess_exp_lack, shifted);
  return (VEC(sixteenths)){shifted, r, rest, r + rest};
}

HELPER VEC(sixteenths) in_base_e(VEC(sixteenths) parts, constant float *ln_base) {
  guessn r = exact_product(parts.r, SPLAT(float, ln_base[0]));
  return (VEC(sixteenths)){parts.shifted, r.hi,
                           r.lo + fused(parts.r, SPLAT(float, ln_base[1]), parts.rest),
                           fused(parts.r, SPLAT(float, ln_base[0]), parts.rest)};
}

// e^x over a power of two, within 8u (r + rest)^2 and what the roundings of `rest` cost.
HELPER guessn exp_guess(VEC(sixteenths) x) {
  floatn power = entry(guess_exp_hi, x.shifted);
  return plus_small(exact_step(power, x.r, power), power,
                    fused(x.all * x.all, HORNER(x.all, guess_exp_terms), x.rest));
}

// Puts the power of two back, for a result that is normal or 0.
HELPER bool exp_settles(endsn ends, VEC(sixteenths) x, intn is_zero, private floatn *value) {
  bool is_settled = settles(ends, is_zero, value);
  *value = AS(float, AS(uint, *value) + (is_zero ? 0 : AS(uint, x.shifted) >> 4 << 23));
  return is_settled;
}

// Up to the first, e^x and e^-x are normal. Below the second, e^x rounds to 0.
#define NORMAL_EXPONENT 87.0f
#define VANISHING_EXPONENT (-105.0f)

// The step of base 10 misses more, which leaves a larger `rest`.
HELPER bool exp_settles(floatn x, float ln_base, VEC(sixteenths) parts, private floatn *value) {
  endsn ends = ends_of(exp_guess(parts), ln_base > 1 ? 12 : 6);
  return exp_settles(unless(ABS(x) > NORMAL_EXPONENT / ln_base, ends), parts,
                     x < VANISHING_EXPONENT / ln_base, value);
}

BUILTIN floatn exp(floatn x) {
  floatn value;
  if (demicl_has_fma() && exp_settles(x, 1, in_steps(x, guess_exp_step), &value))
    return value;
  return rounded_anywhere(exp2_estimate(wide(within(x, 105.0f)), M_LOG2E), accurate_exp, x);
}

BUILTIN floatn exp2(floatn x) {
  floatn value;
  if (demicl_has_fma() &&
      exp_settles(x, M_LN2_F, in_base_e(in_binary_steps(x), guess_ln_2), &value))
    return value;
  return rounded_anywhere(exp2_estimate(wide(within(x, 151.0f)), 1), accurate_exp2, x);
}

BUILTIN floatn exp10(floatn x) {
  floatn value;
  if (demicl_has_fma() &&
      exp_settles(x, M_LN10_F, in_base_e(in_steps(x, guess_exp10_step), guess_ln_10), &value))
    return value;
  return rounded_anywhere(exp2_estimate(wide(within(x, 46.0f)), M_LN10 * M_LOG2E), accurate_exp10,
                          x);
}

// 2^(k/16) is a row of guess_exp_moved with these bits added.
HELPER uintn bits_to_add(VEC(sixteenths) x) { return AS(uint, x.shifted) << 19; }

// The result may be as small as r, so r^2 / 2 is in the high part too. For x from -18 to 16.
HELPER guessn expm1_guess(floatn x) {
  VEC(sixteenths) parts = in_steps(x, guess_exp_step);
  floatn power = AS(float, AS(uint, entry(guess_exp_moved, parts.shifted)) + bits_to_add(parts));
  floatn r = parts.r, head = power - 1, half_r = 0.5f * r;
  guessn growth = exact_step(half_r, r, r);
  floatn tail = fused(half_r * r * r, HORNER(r, guess_expm1_terms), growth.lo);
  tail += fused(growth.hi, parts.rest, parts.rest);
  return plus_small(plus_small(exact_step(power, growth.hi, head), power - (head + 1)), power,
                    tail);
}

BUILTIN floatn expm1(floatn x) {
  floatn value;
  if (demicl_has_fma() &&
      settles(unless(x > 16, ends_of(expm1_guess(at_least(x, -18.0f)))), &value))
    return times_sign(ABS(value), x);
  x = within(x, 89.0f);
  return rounded(exp2m1_estimate(wide(x), M_LOG2E), accurate_expm1, x);
}

// (e^a + sign e^-a) / 2, from the same at the nearest step, and its slope there.
HELPER endsn hyperbolic_guess(floatn a, float sign) {
  VEC(sixteenths) parts = in_steps(a, guess_exp_step);
  float16 halves = 0.5f * whole_table(guess_exp_moved);
  floatn up = AS(float, AS(uint, entry(parts.shifted, halves)) + bits_to_add(parts));
  floatn down = AS(float, AS(uint, entry(parts.shifted, sign * halves.s0fedcba987654321)) -
                              bits_to_add(parts));
  floatn down_rest = fused(parts.shifted - FLOAT_ROUNDER, SPLAT(float, guess_exp_step[1]),
                           entry(parts.shifted, whole_table(guess_exp_lack).s0fedcba987654321));
  guessn height = plus_small(plus_small(ordered_sum(up, down), up, parts.rest), down, down_rest);
  guessn slope = plus_small(plus_small(ordered_sum(up, -down), up, parts.rest), -down, down_rest);
  // A difference of the two powers may have a low part of many ulps.
  floatn r = parts.r, z = r * r, level = sign < 0 ? height.hi + height.lo : height.hi;
  floatn bend =
      fused(slope.hi * r, HORNER(z, guess_sinh_terms), level * HORNER(z, guess_cosh_terms));
  guessn guess = plus_small(exact_step(slope.hi, r, height.hi), fused(slope.lo, r, height.lo));
  return unless(a > 80, ends_of(plus_small(guess, z, bend)));
}

// (e^a + sign e^-a) / 2. With a = (k + f) ln 2, the even and the odd part of 2^f do not cancel.
HELPER doublen hyperbolic_estimate(floatn a, double sign) {
  doublen t = wide(a) * M_LOG2E, shifted = t + DOUBLE_ROUNDER, f = t - (shifted - DOUBLE_ROUNDER);
  ulongn k = AS(ulong, shifted) << 52;
  doublen up = AS(double, as_ulong(0.5) + k), down = AS(double, as_ulong(0.5 * sign) - k),
          z = f * f;
  return mul_add((up - down) * f, POLYNOMIAL(z, rough_sinh_terms),
                 (up + down) * POLYNOMIAL(z, rough_cosh_terms));
}

BUILTIN floatn sinh(floatn x) {
  floatn value;
  if (demicl_has_fma() && settles(hyperbolic_guess(ABS(x), -1), &value))
    return times_sign(value, x);
  floatn a = at_most(ABS(x), 90.0f);
  return times_sign(rounded(hyperbolic_estimate(a, -1), accurate_sinh, a), x);
}

BUILTIN floatn cosh(floatn x) {
  floatn value;
  if (demicl_has_fma() && settles(hyperbolic_guess(ABS(x), 1), &value))
    return value;
  floatn a = at_most(ABS(x), 90.0f);
  return rounded(hyperbolic_estimate(a, 1), accurate_cosh, a);
}

// With e^2a = 2^(k + f), 2^f is (even + odd) / (even - odd), so one division serves both quotients.
// The estimate is within 2^-41.
BUILTIN floatn tanh(floatn x) {
  floatn a = at_most(ABS(x), 10.0f);
  double rounder = DOUBLE_ROUNDER + (BIAS - 1);
  doublen shifted = mul_add(wide(a), SPLAT(double, 2 * M_LOG2E), rounder);
  doublen f = mul_add(wide(a), SPLAT(double, 2 * M_LOG2E), rounder - shifted), z = f * f;
  doublen odd = f * (z + rough_tanh_addend[0]), even = HORNER(z, rough_tanh_terms);
  doublen share = AS(double, AS(ulong, shifted) << 52) - 0.5, both = even + odd;
  return times_sign(
      rounded(mul_add(share, both, odd) / mul_add(share, both, even), accurate_tanh, a), x);
}
