// The accurate paths of the float functions, in pairs of doubles. erf and erfc are within 2^-75 of
// the exact value, and the others within 2^-92, or for lgamma that much of 1.
//
// A kernel compiles those that it may need, so they are written to be short rather than fast.
#include "math/rare.h"

#define SHARED static __attribute__((noinline))

#define WIDTH_SUFFIX

static float rounded(pair x) { return (float)rounded_to_odd(sum(x.hi, x.lo)); }

SHARED pair times(pair a, pair b) { return normalised(multiply(a, b)); }

SHARED pair plus(pair a, pair b) {
  pair s = add(a, b);
  return sum(s.hi, s.lo);
}

static pair minus(pair a, pair b) { return plus(a, negated(b)); }

SHARED pair over(pair a, pair b) { return normalised(divide(a, b)); }

static pair exactly(double x) { return pair_of(x, 0); }

SHARED pair horner(pair x, constant double *pairs, int pair_count, constant double *terms,
                   int count) {
  pair value = {0, 0};
#pragma nounroll
  while (count--)
    value.hi = value.hi * x.hi + terms[count];
#pragma nounroll
  while (pair_count--)
    value = add(PAIR(pairs + 2L * pair_count), multiply(value, x));
  return normalised(value);
}

#define PAIR_HORNER(x, name)                                                                       \
  horner(x, accurate_##name##_pairs, LENGTH(accurate_##name##_pairs) / 2, accurate_##name##_terms, \
         LENGTH(accurate_##name##_terms))

// x + x^3 P(x^2)
#define ODD_SERIES(x, z, name) plus(x, times(times(x, z), PAIR_HORNER(z, name)))

// ---- Exponentials ----

// e^x - offset, for |x| below 700.
SHARED pair exp_less(pair x, double offset) {
  double shifted = x.hi * M_LOG2E + DOUBLE_ROUNDER, power = power_of_two(shifted);
  pair r = minus(x, times(exactly(shifted - DOUBLE_ROUNDER), PAIR(ln_2)));
  pair small = plus(r, times(times(r, r), PAIR_HORNER(r, exp)));
  return plus(sum(power, -offset), scaled(small, power));
}

static pair exponential(pair x) { return exp_less(x, 0); }

float accurate_exp(float x) { return rounded(exponential(exactly(x))); }

// 2^-150 is a midpoint.
float accurate_exp2(float x) {
  return x == -150 ? 0 : rounded(exponential(times(exactly(x), PAIR(ln_2))));
}

float accurate_exp10(float x) { return rounded(exponential(times(exactly(x), PAIR(ln_10)))); }

float accurate_expm1(float x) { return rounded(exp_less(exactly(x), 1)); }

float accurate_sinh(float a) {
  return rounded(scaled(minus(exp_less(exactly(a), 1), exp_less(exactly(-a), 1)), 0.5));
}

float accurate_cosh(float a) {
  return rounded(scaled(plus(exponential(exactly(a)), exponential(exactly(-a))), 0.5));
}

float accurate_tanh(float a) {
  pair e = exp_less(exactly(2 * a), 1);
  return rounded(over(e, plus(e, exactly(2))));
}

// ---- Logarithms ----

SHARED pair logarithm(pair x) {
  double e;
  split_normal(x.hi, M_SQRT1_2, &e);
  pair f = plus(scaled(x, power_of_two(DOUBLE_ROUNDER - e)), exactly(-1));
  pair s = over(scaled(f, 2), plus(f, exactly(2))), z = times(s, s);
  return plus(times(exactly(e), PAIR(ln_2)), ODD_SERIES(s, z, log));
}

float accurate_log(float x) { return rounded(logarithm(exactly(x))); }

float accurate_log2(float x) { return rounded(times(logarithm(exactly(x)), PAIR(log2_e))); }

float accurate_log10(float x) { return rounded(times(logarithm(exactly(x)), PAIR(log10_e))); }

float accurate_log1p(float x) { return rounded(logarithm(sum(1.0, (double)x))); }

static float log_with_root(double x, double addend) {
  return rounded(logarithm(plus(exactly(x), square_root(sum(x * x, addend)))));
}

float accurate_asinh(float a) { return log_with_root(a, 1); }

float accurate_acosh(float x) { return log_with_root(x, -1); }

float accurate_atanh(float a) {
  return rounded(scaled(logarithm(over(sum(1.0, (double)a), sum(1.0, (double)-a))), 0.5));
}

// ---- Sines ----

// Of the angle plus so many right angles.
SHARED pair sine(struct angle angle, int turn) {
  int quadrant = angle.quadrant + turn;
  pair r = angle.rest, z = times(r, r);
  pair value =
      quadrant & 1 ? plus(exactly(1), times(z, PAIR_HORNER(z, cos))) : ODD_SERIES(r, z, sin);
  return quadrant & 2 ? negated(value) : value;
}

static pair tangent(struct angle angle) { return over(sine(angle, 0), sine(angle, 1)); }

float accurate_sin(float x) { return times_sign(rounded(sine(reduce_exactly(ABS(x)), 0)), x); }

float accurate_cos(float x) { return rounded(sine(reduce_exactly(ABS(x)), 1)); }

float accurate_tan(float x) { return times_sign(rounded(tangent(reduce_exactly(ABS(x)))), x); }

// For a number below 2^50.
static struct angle in_half_turns(double a) {
  double shifted = 2 * a + DOUBLE_ROUNDER, rest = a - (shifted - DOUBLE_ROUNDER) / 2;
  return (struct angle){times(exactly(rest), PAIR(half_turn)), (int)as_ulong(shifted) & 3};
}

float accurate_tanpi(float a) { return rounded(tangent(in_half_turns(a))); }

// ---- Inverse sines and tangents ----

// The angle of (x, y), for a y without a sign.
SHARED pair bearing(pair y, pair x) {
  pair a = scaled(x, times_sign(1.0, x.hi)), right_angle = scaled(PAIR(half_turn), 0.5);
  bool is_steep = y.hi > a.hi;
  pair t = over(is_steep ? a : y, is_steep ? y : a);
  bool is_far = t.hi > M_SQRT2 - 1;
  if (is_far)
    t = over(plus(t, exactly(-1)), plus(t, exactly(1)));
  pair z = times(t, t), angle = plus(scaled(right_angle, 0.5 * is_far), ODD_SERIES(t, z, atan));
  if (is_steep)
    angle = minus(right_angle, angle);
  return has_minus(x.hi) ? minus(PAIR(half_turn), angle) : angle;
}

static pair other_leg(double x) { return square_root(sum(1.0, -x * x)); }

static float rounded_half_turns(pair angle) { return rounded(times(angle, PAIR(radian))); }

float accurate_asin(float a) { return rounded(bearing(exactly(a), other_leg(a))); }

float accurate_acos(float x) { return rounded(bearing(other_leg(x), exactly(x))); }

float accurate_atan2(float a, double x) { return rounded(bearing(exactly(a), exactly(x))); }

float accurate_asinpi(float a) { return rounded_half_turns(bearing(exactly(a), other_leg(a))); }

float accurate_acospi(float x) { return rounded_half_turns(bearing(other_leg(x), exactly(x))); }

float accurate_atan2pi(float a, double x) {
  return rounded_half_turns(bearing(exactly(a), exactly(x)));
}

// ---- Powers ----

// True if a^y is a midpoint of floats, and only if it is a double. With y = n / 2^k, that needs an
// exact 2^k-th root, which is a power of two or has a short n-th power.
static bool is_exact_power(float a, double y) {
  double base = a;
#pragma nounroll
  for (; !is_whole(y) && base != 1; y *= 2) {
    double root = (float)root_of(base);
    if (root * root != base)
      return false;
    base = root;
  }
  int later_bits = 52 - __builtin_ctzl(as_ulong(base) | 1UL << 52);
  return !later_bits || (y > 0 && later_bits * y < 26);
}

// Whole powers of short numbers are the midpoints that programs meet, and fit in a double.
float accurate_pow(float a, double y) {
  pair whole = exactly(a);
  int steps = 1;
#pragma nounroll
  for (; steps < y && steps < FLT_MANT_DIG && whole.lo == 0; steps++)
    whole = product(whole.hi, a);
  if (steps == y && whole.lo == 0)
    return (float)whole.hi;
  pair power = exponential(times(exactly(y), logarithm(exactly(a))));
  return is_exact_power(a, y) ? (float)power.hi : rounded(power);
}

// No root of a float is a midpoint, as a power of one has too many bits.
float accurate_rootn(float a, double n) {
  return rounded(exponential(over(logarithm(exactly(a)), exactly(n))));
}

// The sum is exact, and so is the sign of the root's low part.
float accurate_hypot(float x, double y) { return rounded(square_root(sum((double)x * x, y * y))); }

// ---- The error function ----

static pair small_erf(double x) { return times(exactly(x), PAIR_HORNER(exactly(x * x), erf)); }

SHARED pair large_erfc(double a) {
  pair u = over(exactly(a - 4), exactly(a + 4));
  return over(times(PAIR_HORNER(u, erfc), exponential(exactly(-a * a))), exactly(1 + 2 * a));
}

float accurate_erf(float a) {
  return rounded(a < 1 ? small_erf(a) : minus(exactly(1), large_erfc(a)));
}

float accurate_erfc(float x) {
  if (ABS(x) < 1)
    return rounded(minus(exactly(1), small_erf(x)));
  pair value = large_erfc(ABS(x));
  return rounded(x < 0 ? minus(exactly(2), value) : value);
}

// ---- The gamma function ----

// ln |gamma(x)|, by Stirling's series from 12 on, and by Euler's reflection below 0.
SHARED pair log_gamma(double x) {
  double a = ABS(x), steps = 0;
  pair divisor = exactly(1);
#pragma nounroll
  for (; a + steps < 12; steps++)
    divisor = times(divisor, sum(a, steps));
  if (x < 0) {
    pair reflection = times(sine(in_half_turns(a), 0), times(exactly(a), PAIR(radian)));
    divisor = over(divisor, scaled(reflection, times_sign(1.0, reflection.hi)));
  }
  pair z = sum(a, steps), inverse = over(exactly(1), z);
  pair value = times(plus(z, exactly(-0.5)), plus(logarithm(z), exactly(-1)));
  value = plus(value, times(inverse, PAIR_HORNER(times(inverse, inverse), stirling)));
  value = minus(plus(value, PAIR(stirling_offset)), logarithm(divisor));
  return x < 0 ? negated(value) : value;
}

float accurate_lgamma(float x) { return x == 1 || x == 2 ? 0 : rounded(log_gamma(x)); }

float accurate_tgamma(float x) { return gamma_sign(x) * rounded(exponential(log_gamma(x))); }

// The closest numbers to a zero cancel too much even for pairs, and take Taylor's series there.
double lgamma_near_zero(double x) {
  pair value = log_gamma(x);
  if (ABS(value.hi) > 0x1p-35 || x < -10)
    return value.hi;
  constant double *zero = lgamma_zeros;
#pragma nounroll
  while (ABS(x - zero[0]) > 0x1p-30)
    zero += 6;
  pair offset = plus(sum(x - zero[0], -zero[1]), exactly(-zero[2]));
  return times(offset, plus(PAIR(zero + 3), exactly(zero[5] * offset.hi))).hi;
}
