#include "math/estimates.inc"

// ---- Exponentials ----

HELPER floatn small_exp2m1(floatn f) { return f * HORNER(f, short_exp2m1_terms); }

HELPER floatn small_exp2(floatn f) { return mul_add(f, HORNER(f, short_exp2m1_terms), 1.0f); }

BUILTIN floatn relaxed_exp2(floatn x) {
  if (demicl_has_scaling())
    return scaled_by(small_exp2(x - nearest_whole(x)), nearest_whole(x));
  x = within(x, 160.0f);
  floatn shifted = x + FLOAT_ROUNDER;
  return times_power(small_exp2(x - (shifted - FLOAT_ROUNDER)), shifted);
}

BUILTIN floatn relaxed_exp(floatn x) { return relaxed_exp2(x * M_LOG2E_F); }

BUILTIN floatn relaxed_exp10(floatn x) { return relaxed_exp2(x * (float)(M_LN10 * M_LOG2E)); }

// 2^t - 1, times 2^scale. The power of two must be a normal number.
HELPER floatn scaled_exp2m1(floatn t, float scale) {
  floatn shifted = t + FLOAT_ROUNDER, power = power_of_two(shifted + scale);
  return mul_add(power, small_exp2m1(t - (shifted - FLOAT_ROUNDER)),
                 power - power_of_two(FLOAT_ROUNDER + scale));
}

BUILTIN floatn relaxed_expm1(floatn x) {
  floatn t = at_most(at_least(x * M_LOG2E_F, -30.0f), 128.25f);
  return ABS(x) < 0x1p-24f ? x : 2 * scaled_exp2m1(t, -1);
}

// With q = (e^a - 1) / 4, which does not overflow before the result does.
BUILTIN floatn relaxed_sinh(floatn x) {
  floatn q = scaled_exp2m1(at_most(ABS(x) * M_LOG2E_F, 129.25f), -2);
  return ABS(x) < 0x1p-12f ? x : times_sign(mul_add(q / (q + 0.25f), SPLAT(float, 0.5f), q + q), x);
}

BUILTIN floatn relaxed_cosh(floatn x) {
  floatn t = at_most(ABS(x) * M_LOG2E_F, 129.25f), shifted = t + FLOAT_ROUNDER;
  floatn power = power_of_two(shifted - 2),
         q = mul_add(power, small_exp2m1(t - (shifted - FLOAT_ROUNDER)), power);
  return mul_add(q, SPLAT(float, 2), 0.125f / q);
}

BUILTIN floatn relaxed_tanh(floatn x) {
  floatn e = scaled_exp2m1(at_most(ABS(x) * (2 * M_LOG2E_F), 30.0f), 0);
  return times_sign(e / (e + 2), x);
}

// ---- Logarithms ----

// (e ln 2 + ln(1 + f)) unit, for the unit of one of the three bases.
HELPER floatn log_from(floatn e, floatn f, double unit) {
  if (unit == M_LOG2E)
    return mul_add(f, HORNER(f, short_log2_terms), e);
  if (unit == M_LOG10E)
    return mul_add(f, HORNER(f, short_log10_terms), e * (float)(M_LN2 * M_LOG10E));
  return mul_add(e, SPLAT(float, M_LN2_F), mul_add(f * f, POLYNOMIAL(f, short_log_terms), f));
}

HELPER floatn short_log(floatn x, double unit) {
  floatn e, m = split_normal(x, M_SQRT1_2_F, &e), value = log_from(e, m - 1, unit);
  if (!IS_RARE(is_not_positive_normal(x)))
    return value;
  m = split(x, M_SQRT1_2_F, &e);
  return with_log_limits(log_from(e, m - 1, unit), x);
}

BUILTIN floatn relaxed_log(floatn x) { return short_log(x, 1); }

BUILTIN floatn relaxed_log2(floatn x) { return short_log(x, M_LOG2E); }

BUILTIN floatn relaxed_log10(floatn x) { return short_log(x, M_LOG10E); }

BUILTIN floatn relaxed_log1p(floatn x) {
  floatn e, f = split_normal(1 + x, M_SQRT1_2_F, &e) - 1;
  return log_from(e, e == 0 ? x : f, 1);
}

// ln(a + root), from the sum less 1. For a large `a`, whose square may overflow, it is ln 2a.
HELPER floatn log_with_root(floatn a, floatn less_one) {
  floatn e, f = split_normal(a < 0x1p16f ? 1 + less_one : a, M_SQRT1_2_F, &e) - 1;
  return log_from(a < 0x1p16f ? e : e + 1, e == 0 ? less_one : f, 1);
}

BUILTIN floatn relaxed_asinh(floatn x) {
  floatn a = ABS(x), z = a * a, root = root_of(1 + z);
  floatn small = z * mul_add(z, mul_add(z, SPLAT(float, 0.0625f), -0.125f), 0.5f);
  return times_sign(log_with_root(a, a + choose(a < 0.15f, small, root - 1)), x);
}

BUILTIN floatn relaxed_acosh(floatn x) {
  return log_with_root(x, x - 1 + root_of((x - 1) * (x + 1)));
}

BUILTIN floatn relaxed_atanh(floatn x) {
  floatn a = ABS(x);
  return times_sign(0.5f * relaxed_log1p((a + a) / (1 - a)), x);
}

// ---- Trigonometric functions ----

// x - n pi, for a multiple n of 1/2. It holds up to 2^16; beyond that, results only stay in range.
HELPER floatn less_half_turns(floatn x, floatn n) {
  constant float *pieces = demicl_has_fma() ? short_fused_half_turn : short_half_turn;
  int count = demicl_has_fma() ? LENGTH(short_fused_half_turn) : LENGTH(short_half_turn);
#pragma clang loop unroll(full)
  for (int i = 0; i < LENGTH(short_half_turn); i++)
    x = i < count ? mul_add(n, SPLAT(float, -pieces[i]), x) : x;
  return x;
}

// sin(x - n pi) (-1)^k, where n is k or k - 1/2.
HELPER floatn sine_beyond(floatn x, floatn n, floatn shifted) {
  floatn r = alternated(less_half_turns(x, n), shifted), z = at_most(r * r, 4.0f);
  return within(r * mul_add(z, POLYNOMIAL(z, short_sin_terms), 1.0f), 1.0f);
}

BUILTIN floatn relaxed_sin(floatn x) {
  floatn a = ABS(x), shifted = mul_add(a, SPLAT(float, M_1_PI_F), FLOAT_ROUNDER);
  return times_sign(sine_beyond(a, shifted - FLOAT_ROUNDER, shifted), x);
}

BUILTIN floatn relaxed_cos(floatn x) {
  floatn shifted = mul_add(x, SPLAT(float, M_1_PI_F), 0.5f) + FLOAT_ROUNDER;
  return sine_beyond(x, shifted - FLOAT_ROUNDER - 0.5f, shifted);
}

// A ratio of two polynomials, turned over for an odd number of right angles.
BUILTIN floatn relaxed_tan(floatn x) {
  floatn a = ABS(x), shifted = mul_add(a, SPLAT(float, M_1_PI_F), FLOAT_ROUNDER / 2);
  floatn r = less_half_turns(a, shifted - FLOAT_ROUNDER / 2), z = at_most(r * r, 1.0f);
  floatn odd = mul_add(r * z, SPLAT(float, short_tan_factor[0]), r),
         even = HORNER(z, short_tan_terms);
  intn is_turned = (AS(uint, shifted) & 1) != 0;
  return times_sign((is_turned ? -even : odd) / (is_turned ? odd : even), x);
}

BUILTIN floatn relaxed_sincos(floatn x, private floatn *cosine) {
  *cosine = relaxed_cos(x);
  return relaxed_sin(x);
}

BUILTIN floatn relaxed_sinpi(floatn x) { return any_sinpi_estimate(x); }

BUILTIN floatn relaxed_cospi(floatn x) {
  floatn shifted, f = beyond_whole(x, &shifted);
  return sinpi_estimate(alternated(0.5f - ABS(f), shifted) + 0);
}

BUILTIN floatn relaxed_tanpi(floatn x) { return relaxed_sinpi(x) / relaxed_cospi(x); }

BUILTIN floatn relaxed_asin(floatn x) { return times_sign(asin_estimate(ABS(x), 1), x); }

BUILTIN floatn relaxed_asinpi(floatn x) { return times_sign(asin_estimate(ABS(x), M_1_PI), x); }

BUILTIN floatn relaxed_acos(floatn x) { return acos_estimate(x, 1); }

BUILTIN floatn relaxed_acospi(floatn x) { return acos_estimate(x, M_1_PI); }

BUILTIN floatn relaxed_atan(floatn x) { return times_sign(atan_estimate(ABS(x), 1), x); }

BUILTIN floatn relaxed_atanpi(floatn x) { return times_sign(atan_estimate(ABS(x), M_1_PI), x); }

BUILTIN floatn relaxed_atan2(floatn y, floatn x) {
  return times_sign(atan2_estimate(ABS(y), x, 1), y);
}

BUILTIN floatn relaxed_atan2pi(floatn y, floatn x) {
  return times_sign(atan2_estimate(ABS(y), x, M_1_PI), y);
}

// ---- Powers ----

BUILTIN floatn relaxed_powr(floatn x, floatn y) { return relaxed_exp2(y * relaxed_log2(x)); }

BUILTIN floatn relaxed_pow(floatn x, floatn y) {
  return pow_from_powr(relaxed_powr(ABS(x), y), x, y);
}

BUILTIN floatn relaxed_pown(floatn x, intn n) {
  return pown_from(relaxed_powr(ABS(x), CONVERT(float, n)), x, n);
}

BUILTIN floatn relaxed_rootn(floatn x, intn n) {
  return rootn_from(relaxed_powr(ABS(x), 1 / CONVERT(float, n)), x, n);
}

// One step of third order.
BUILTIN floatn relaxed_rsqrt(floatn x) {
  floatn y = rough_rsqrt(x), e = mul_add(-x * y, y, 1.0f);
  y = mul_add(y * e, mul_add(e, SPLAT(float, 0.375f), 0.5f), y);
  if (!IS_RARE(is_not_positive_normal(x)))
    return y;
  return is_not_positive_normal(x) ? 1 / root_of(x) : y;
}

// With y near a^(-1/3) and e = 1 - a y^3, the root is a y^2 (1 - e)^(-2/3).
BUILTIN floatn relaxed_cbrt(floatn x) {
  floatn a = choose(ABS(x) < FLT_MIN, ABS(x) * 0x1p48f, ABS(x)), y = inverse_cube_root_guess(a);
  floatn root = a * y * y, e = mul_add(-root, y, 1.0f);
  root = mul_add(root * e, HORNER(e, short_cbrt_terms), root);
  return times_sign(choose(ABS(x) < FLT_MIN, root * 0x1p-16f, root), x);
}

BUILTIN floatn relaxed_hypot(floatn x, floatn y) {
  floatn size = ABS(x) + ABS(y);
  floatn scale = choose(size < 0x1p-40f, SPLAT(float, 0x1p90f),
                        choose(size > 0x1p40f, SPLAT(float, 0x1p-90f), 1.0f));
  x *= scale;
  y *= scale;
  return root_of(mul_add(x, x, y * y)) * AS(float, 2 * as_uint(1.0f) - AS(uint, scale));
}

// ---- The error function ----

// A ratio of two polynomials. Beyond their range it grows with x, and so is cut to exactly 1.
BUILTIN floatn relaxed_erf(floatn x) {
  floatn z = at_most(x * x, 15.4f);
  return within(x * HORNER(z, short_erf_above) / HORNER(z, short_erf_below), 1.0f);
}

// The square of the upper half of `a` is exact, and so is the first step of its reduction.
BUILTIN floatn relaxed_erfc(floatn x) {
  floatn a = at_most(ABS(x), 10.1f), upper = AS(float, AS(uint, a) >> 12 << 12),
         inverse = 1 / (a + 2);
  floatn shifted = mul_add(a * a, SPLAT(float, -M_LOG2E_F), FLOAT_ROUNDER),
         k = FLOAT_ROUNDER - shifted;
  floatn r = mul_add(k, SPLAT(float, short_ln_2[0]), -upper * upper) +
             mul_add(upper - a, upper + a, k * short_ln_2[1]);
  floatn ratio = inverse * POLYNOMIAL((a - 2) * inverse, short_erfc_terms);
  floatn value = times_power(mul_add(ratio, small_exp2m1(r * M_LOG2E_F), ratio), shifted);
  return choose(x < 0, 2 - value, value);
}

#define SHORT(name) native_##name
#include "math/short_names.inc"
#undef SHORT

#define SHORT(name) half_##name
#include "math/short_names.inc"
#undef SHORT
