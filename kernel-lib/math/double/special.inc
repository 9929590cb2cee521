// A part that no lane needs is skipped.
#include "math/double/cores.inc"

// A function that is linear near 0 works on a small argument times this, so that no product
// underflows, and divides its result by it.
HELPER doublen magnifier(doublen a) {
  return a < 0x1p-500 ? SPLAT(double, 0x1p200) : SPLAT(double, 1);
}

HELPER doublen unmagnified(doublen value, doublen a) {
  return value * (a < 0x1p-500 ? SPLAT(double, 0x1p-200) : SPLAT(double, 1));
}

// For |x| up to 1.
HELPER pairn small_erf(doublen x) {
  pairn z = product(x, x);
  return multiply(PAIR_SERIES(z, erf), x);
}

// For `a` from 1 on, in the form of Shepherd and Laframboise, "Chebyshev approximation of
// (1 + 2x) exp(x^2) erfc x", 1981.
HELPER doublen large_erfc(doublen a) {
  a = at_most(a, 27.3);
  doublen u = (a - 4) / (a + 4);
  VEC(octaves) exponent = reduce_for_exp(negated(product(a, a)));
  pairn gaussian = normalised(exp_significand(exponent).value);
  pairn ratio =
      ordered_sum(SPLAT(double, erfc_pairs[0]), u * SERIES(u, erfc_terms) + erfc_pairs[1]);
  return times_power(
      value_of(divide(multiply(ratio, gaussian), ordered_sum(2 * a, SPLAT(double, 1)))),
      AS(double, scale_of(exponent)));
}

// For `a` from 1 on, by a polynomial around the nearest of 16 nodes. From 5.93 on, it rounds to 1.
HELPER doublen large_erf(doublen a) {
  a = at_most(a, 6.0);
  doublen row = a * (1 / erf_step[0]) + DOUBLE_ROUNDER;
  doublen r = exact_mul_add(row - DOUBLE_ROUNDER, SPLAT(double, -erf_step[0]), a), slope = 0;
#pragma clang loop unroll(full)
  for (int i = LENGTH(erf_slopes) - 32; i >= 0; i -= 32) {
    doublen terms = entry(erf_slopes + i + 16, row) * r + entry(erf_slopes + i, row);
    slope = i == LENGTH(erf_slopes) - 32 ? terms : slope * (r * r) + terms;
  }
  return slope * r + entry(erf_low, row) + entry(erf_high, row);
}

BUILTIN doublen erf(doublen x) {
  doublen a = ABS(x), value = a;
  if (any_lane(a < 1))
    value = unmagnified(value_of(small_erf(a * magnifier(a))), a);
  if (any_lane(a >= 1))
    value = choose(a >= 1, large_erf(a), value);
  return times_sign(value, x);
}

BUILTIN doublen erfc(doublen x) {
  doublen a = ABS(x), value = a;
  if (any_lane(a < 1))
    value = value_of(ordered_add(SPLAT(double, 1), negated(small_erf(x))));
  if (any_lane(a >= 1)) {
    doublen large = large_erfc(a);
    value = choose(a >= 1, choose(x < 0, 2 - large, large), value);
  }
  return value;
}

// Stirling's series starts here.
#define LARGE_GAMMA 7.5

// The ratio of gamma(x) and gamma(2 + t), or below 3/2 its reciprocal, where x is the whole number
// n plus t.
HELPER pairn gamma_steps(doublen x, doublen n) {
  pairn steps = pair_of(choose(n >= 3, x - 1, 1.0), 0);
#pragma clang loop unroll(full)
  for (int i = 2; i <= 5; i++)
    steps = multiply(steps, choose(n >= i + 2, x - i, 1.0));
  pairn of_zero = scaled(ordered_add(x, product(x, x)), times_sign(SPLAT(double, 1), x));
  return choose(n == 0, of_zero, choose(n == 1, pair_of(x, 0), steps));
}

// ln |gamma(x)|, for x in [-1/2, 2^1000] that is not below 2^-1000 in size.
HELPER pairn log_gamma_above(doublen x) {
  doublen n = x + DOUBLE_ROUNDER - DOUBLE_ROUNDER;
  pairn argument = pair_of(x, 0), value = argument;
  if (any_lane(x < LARGE_GAMMA)) {
    pairn t = pair_of(x - n, 0);
    value = multiply(PAIR_SERIES(t, lgamma), t.hi);
    argument = choose(x < LARGE_GAMMA, gamma_steps(x, n), argument);
  }
  pairn logarithm = long_log_of(reduce_for_log(argument));
  value = add(value, choose(n < 2, negated(logarithm), logarithm));
  if (any_lane(x >= LARGE_GAMMA)) {
    doublen inverse = 1 / x;
    pairn offset =
        ordered_sum(SPLAT(double, stirling_offset[0]),
                    inverse * SERIES(inverse * inverse, stirling_terms) + stirling_offset[1]);
    pairn large = multiply(ordered_sum(x, SPLAT(double, -0.5)), add(logarithm, SPLAT(double, -1)));
    value = choose(x >= LARGE_GAMMA, ordered_add(large, offset), value);
  }
  return value;
}

// Below -1/2, by Euler's reflection: gamma(x) gamma(-x) = -pi / (x sin(pi x)).
HELPER pairn log_gamma(doublen x) {
  pairn value = log_gamma_above(choose(x < -0.5, -x, x));
  if (any_lane(x < -0.5)) {
    pairn sine = normalised(sine_of(reduce_half_turns(-x), 0).value);
    pairn factor = multiply(sine, multiply(PAIR(radian), times_sign(-x, sine.hi)));
    value = choose(x < -0.5, negated(add(value, long_log_of(reduce_for_log(factor)))), value);
  }
  return value;
}

// A tiny x is magnified, as gamma is 1 / x there. For a huge one, the result is x (ln x - 1).
BUILTIN doublen lgamma(doublen x) {
  doublen a = ABS(x), scale = choose(a > 0x1p900, SPLAT(double, 0x1p-200), magnifier(a)),
          moved = x * scale;
  pairn lost = multiply(
      PAIR(ln_2), choose(a > 0x1p900, 200 * moved, choose(a < 0x1p-500, SPLAT(double, 200), 0.0)));
  doublen value =
      value_of(add(log_gamma(moved), lost)) * choose(a > 0x1p900, SPLAT(double, 0x1p200), 1.0);
  intn is_infinite = CONVERT(int, ((x <= 0) & is_whole(x)) | (x == INFINITY));
  value = choose(is_infinite, SPLAT(double, INFINITY), value);
  return settle(value, CONVERT(int, (x < -2) & (ABS(value) < 0.25)), lgamma_near_zero, x);
}

BUILTIN doublen lgamma_r(doublen x, private intn *sign) {
  *sign = gamma_sign(x);
  return lgamma(x);
}

BUILTIN doublen tgamma(doublen x) {
  doublen scale = magnifier(ABS(x)), sign = CONVERT(double, gamma_sign(x));
  VEC(octaves) exponent = reduce_any_for_exp(log_gamma(at_most(x * scale, 200.0)));
  doublen value =
      times_power(value_of(exp_significand(exponent).value), AS(double, scale_of(exponent))) *
      (sign * scale);
  return choose(sign == 0,
                choose(x == 0, times_sign(SPLAT(double, INFINITY), x), SPLAT(double, NAN)), value);
}
