// The error and gamma functions.

// Within 2^-44, which leaves room for the error of another factor.
HELPER doublen fine_exp_estimate(doublen x) {
  doublen t = x * M_LOG2E, shifted = t + DOUBLE_ROUNDER, f = t - (shifted - DOUBLE_ROUNDER);
  return mul_add(f, POLYNOMIAL(f, rough_exp2m1_terms), 1.0) * power_of_two(shifted);
}

// As arcsine_part_guess, with one more exact step, and with rows that grow wider.
HELPER guessn erf_guess(floatn a) {
  floatn row = AS(float, AS(uint, fused(a, SPLAT(float, 7.625f), SPLAT(float, 2))) >> 21);
  floatn r = a - entry(guess_erf_node, row);
  guessn slope = exact_step(entry(guess_erf_last, row), r, entry(guess_erf_pairs + 32, row));
  slope = plus_small(plus_small(slope, entry(guess_erf_pairs + 48, row)), r * r,
                     ROW_POLYNOMIAL(r, row, guess_erf_terms));
  guessn guess = exact_step(slope.hi, r, entry(guess_erf_pairs, row));
  return plus_small(plus_small(guess, entry(guess_erf_pairs + 16, row)), slope.lo, r);
}

BUILTIN floatn erf(floatn x) {
  floatn a = at_most(ABS(x), 3.92f), value;
  if (demicl_has_fma() && settles(unless(is_minute(a), ends_of(erf_guess(a))), &value))
    return times_sign(value, x);
  doublen w = wide(a), estimate = w * POLYNOMIAL(mul_add(w, w, -8.0), rough_erf_terms);
  return times_sign(rounded_anywhere(estimate, accurate_erf, a), x);
}

// In the form of Shepherd and Laframboise, "Chebyshev approximation of (1 + 2x) exp(x^2) erfc x",
// 1981.
BUILTIN floatn erfc(floatn x) {
  x = within(x, 10.1f);
  doublen a = wide(ABS(x)), inverse = 1 / (a + 3);
  doublen ratio = inverse * POLYNOMIAL((a - 3) * inverse, rough_erfc_terms);
  doublen value = ratio * fine_exp_estimate(-a * a);
  return rounded_anywhere(choose(x < 0, 2 - value, value), accurate_erfc, x);
}

// ln gamma(a + 4), by Stirling's series.
HELPER doublen log_gamma_estimate(doublen a) {
  doublen z = a + 4, inverse = 1 / z;
  doublen rest =
      mul_add(inverse, POLYNOMIAL(inverse * inverse, rough_stirling_terms), stirling_offset[0]);
  return mul_add(a + 3.5, mul_add(fine_log2_estimate(z), SPLAT(double, M_LN2), -1.0), rest);
}

// gamma(a + 4) / gamma(a + 1)
HELPER doublen rising_product(doublen a) { return (a + 1) * (a + 2) * (a + 3); }

// Terms cancel around the zeros, so the error is bounded by their size and not by the result's.
BUILTIN floatn lgamma(floatn x) {
  doublen a = wide(ABS(x)), factor = a, slack = 0;
  if (any_lane(x < 0)) {
    factor = choose(x < 0, M_PI / ABS(any_sinpi_estimate(ABS(x))), a);
    slack = choose(x < 0, SPLAT(double, 0x1p-42), slack);
  }
  doublen large = log_gamma_estimate(a);
  doublen value =
      mul_add(fine_log2_estimate(rising_product(a) * factor), SPLAT(double, -M_LN2), large);
  doublen error = mul_add(large + ABS(value), SPLAT(double, 0x1p-46), slack);
  value = choose(x < 0, -value, value);
  intn is_infinite = ((x <= 0) & is_whole(x)) | (x == INFINITY);
  value = choose(is_infinite, SPLAT(double, INFINITY), value);
  return choose(is_infinite, SPLAT(float, INFINITY),
                rounded_between(value - error, value + error, accurate_lgamma, x));
}

BUILTIN floatn lgamma_r(floatn x, private intn *sign) {
  *sign = gamma_sign(x);
  return lgamma(x);
}

// Below 0, by Euler's reflection: gamma(x) gamma(1 - x) = pi / sin(pi x).
BUILTIN floatn tgamma(floatn x) {
  doublen a = wide(at_most(ABS(x), 50.0f)), exponent = log_gamma_estimate(a);
  doublen above = 1, below = wide(at_most(x, 50.0f)) * rising_product(a);
  if (any_lane(x < 0)) {
    doublen sine = any_sinpi_estimate(ABS(x));
    above = choose(x < 0, -M_PI * rising_product(a), above);
    below = choose(x < 0, sine == 0 ? SPLAT(double, NAN) : sine, below);
    exponent = choose(x < 0, -exponent, exponent);
  }
  return rounded_anywhere(above / below * fine_exp_estimate(exponent), accurate_tgamma, x);
}
