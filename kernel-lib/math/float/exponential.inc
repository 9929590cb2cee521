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

// What the roundings of an x.lo of up to 2^-16 add to the error of the next function.
#define EXP_GUESS_ERROR 0x1p-37f

// e^x over a power of two, which `exponent` adds to the bits of a float: Tang, "Table-driven
// implementation of the exponential function in IEEE floating-point arithmetic", 1989. For an x of
// up to 87, it is within x.error and 8u z. That must hold EXP_GUESS_ERROR, and twice the error of
// x, as the result is up to 2.
HELPER guessn exp_guess(guessn x, private uintn *exponent) {
  floatn shifted = fused(x.hi, SPLAT(float, 16 * M_LOG2E_F), SPLAT(float, FLOAT_ROUNDER));
  *exponent = AS(uint, shifted) >> 4 << 23;
  floatn k = shifted - FLOAT_ROUNDER, power = entry(guess_exp_hi, AS(uint, shifted));
  floatn r = fused(k, SPLAT(float, -guess_ln_2[0] / 16), x.hi);
  floatn rest = fused(k, SPLAT(float, -guess_ln_2[1] / 16), x.lo);
  floatn all = r + rest, z = all * all;
  guessn guess = exact_step(power, r, power);
  guess.lo = fused(guess.hi, entry(guess_exp_lack, AS(uint, shifted)), guess.lo);
  guess.lo = fused(power, fused(z, quadratic(all, guess_exp_terms), rest), guess.lo);
  guess.error = fused(z, SPLAT(float, 0x1p-21f), x.error);
  return guess;
}

// Below this, e^x rounds to 0.
#define VANISHING_EXPONENT (-105)

HELPER bool exp_settles(guessn x, intn is_zero, private floatn *value) {
  uintn exponent;
  bool is_settled = settles(unless(ABS(x.hi) > 87, exp_guess(x, &exponent)), is_zero, value);
  *value = AS(float, AS(uint, *value) + (is_zero ? 0 : exponent));
  return is_settled;
}

HELPER bool exp_settles(guessn x, private floatn *value) {
  x.error = EXP_GUESS_ERROR;
  return exp_settles(x, x.hi < VANISHING_EXPONENT, value);
}

BUILTIN floatn exp(floatn x) {
  floatn value;
  if (CAN_GUESS_BY_TABLE && exp_settles((guessn){x, -0.0f, 0}, &value))
    return value;
  return rounded_anywhere(exp2_estimate(wide(within(x, 105.0f)), M_LOG2E), accurate_exp, x);
}

BUILTIN floatn exp2(floatn x) {
  floatn value;
  if (CAN_GUESS_BY_TABLE && exp_settles(times(x, guess_ln_2), &value))
    return value;
  return rounded_anywhere(exp2_estimate(wide(within(x, 151.0f)), 1), accurate_exp2, x);
}

BUILTIN floatn exp10(floatn x) {
  floatn value;
  if (CAN_GUESS_BY_TABLE && exp_settles(times(x, guess_ln_10), &value))
    return value;
  return rounded_anywhere(exp2_estimate(wide(within(x, 46.0f)), M_LN10 * M_LOG2E), accurate_exp10,
                          x);
}

BUILTIN floatn expm1(floatn x) {
  x = within(x, 89.0f);
  return rounded(exp2m1_estimate(wide(x), M_LOG2E), accurate_expm1, x);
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
  floatn a = at_most(ABS(x), 90.0f);
  return times_sign(rounded(hyperbolic_estimate(a, -1), accurate_sinh, a), x);
}

BUILTIN floatn cosh(floatn x) {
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
  doublen odd = f * (z + rough_tanh_addend[0]), even = quadratic(z, rough_tanh_terms);
  doublen share = AS(double, AS(ulong, shifted) << 52) - 0.5, both = even + odd;
  return times_sign(
      rounded(mul_add(share, both, odd) / mul_add(share, both, even), accurate_tanh, a), x);
}
