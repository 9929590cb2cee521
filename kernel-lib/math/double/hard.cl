// Each value here is within 2^-185 of the exact one. A kernel compiles those that it may need, so
// they are written to be short rather than fast.
#include "math/double/hard.h"

#include "math/double/big.h"

static big one(void) { return (big){{1UL << 63}, 1, 0}; }

static big over_factorial(int n) { return big_constant(big_inverse_factorials + 5L * n); }

// The sum of x^i / (first + i step)!, for factorials up to that of `last`.
static SHARED big taylor(big x, int first, int step, int last) {
  big sum = over_factorial(last);
#pragma nounroll
  for (int n = last - step; n >= first; n -= step)
    sum = big_plus(big_times(sum, x), over_factorial(n));
  return sum;
}

// ---- Exponentials ----

static SHARED big exponential(big x) {
  double k = nearest_whole(within(big_rounded(x) * M_LOG2E, 4096.0));
  big r = big_minus(x, big_times(big_of(k), big_constant(big_ln_2)));
  return big_scaled(taylor(r, 0, 1, 40), (int)k);
}

double hard_exp(double x) { return big_rounded(exponential(big_of(x))); }

double hard_exp2(double x) {
  return big_rounded(exponential(big_times(big_of(x), big_constant(big_ln_2))));
}

double hard_exp10(double x) {
  return big_rounded(exponential(big_times(big_of(x), big_constant(big_ln_10))));
}

double hard_expm1(double x) { return big_rounded(big_minus(exponential(big_of(x)), one())); }

double hard_sinh(double x) {
  big power = exponential(big_of(x));
  return big_rounded(big_scaled(big_minus(power, big_inverse(power)), -1));
}

double hard_cosh(double x) {
  big power = exponential(big_of(x));
  return big_rounded(big_scaled(big_plus(power, big_inverse(power)), -1));
}

double hard_tanh(double x) {
  big power = exponential(big_of(2 * x));
  return big_rounded(big_over(big_minus(power, one()), big_plus(power, one())));
}

// ---- Logarithms ----

// (atanh s) / s, or for a negative z = -s^2, (atan s) / s. Within 2^-51 for |z| up to 1/25.
static double odd_harmonic(double z) {
  double sum = 0;
#pragma nounroll
  for (int n = 23; n > 0; n -= 2)
    sum = sum * z + 1.0 / n;
  return sum;
}

static big third(void) { return big_scaled(over_factorial(3), 1); }

// From a guess y in double, ln x = y + ln(1 + d), where d = x / e^y - 1 is below 2^-41.
static SHARED big logarithm(big x) {
  int e = x.exponent - (big_rounded(big_scaled(x, -x.exponent)) < M_SQRT1_2);
  double f = big_rounded(big_minus(big_scaled(x, -e), one())), s = f / (f + 2);
  big guess = big_of(e * M_LN2 + 2 * s * odd_harmonic(s * s));
  big d = big_minus(big_times(x, exponential(big_negated(guess))), one());
  big rest = big_minus(big_times(d, big_minus(third(), big_scaled(d, -2))), big_scaled(one(), -1));
  return big_plus(guess, big_times(d, big_plus(big_times(d, rest), one())));
}

double hard_log(double x) { return big_rounded(logarithm(big_of(x))); }

double hard_log2(double x) {
  return big_rounded(big_over(logarithm(big_of(x)), big_constant(big_ln_2)));
}

double hard_log10(double x) {
  return big_rounded(big_over(logarithm(big_of(x)), big_constant(big_ln_10)));
}

double hard_log1p(double x) { return big_rounded(logarithm(big_plus(big_of(x), one()))); }

static big big_root(big x) { return big_times(x, big_inverse_root(x)); }

static big big_square(double x) { return big_times(big_of(x), big_of(x)); }

static double log_with_root(double x, double addend) {
  return big_rounded(
      logarithm(big_plus(big_of(x), big_root(big_plus(big_square(x), big_of(addend))))));
}

double hard_asinh(double x) { return log_with_root(x, 1); }

double hard_acosh(double x) { return log_with_root(x, -1); }

double hard_twice_atanh(double x) {
  return big_rounded(logarithm(big_over(big_plus(one(), big_of(x)), big_minus(one(), big_of(x)))));
}

// ---- Sines ----

// Of so many turns, from 0 to 1, and so many right angles more.
static SHARED big sine(big turns, int right_angles) {
  double quarters = nearest_whole(4 * big_rounded(turns));
  big r =
      big_times(big_minus(turns, big_of(quarters / 4)), big_scaled(big_constant(big_half_turn), 1));
  int quadrant = (int)quarters + right_angles, is_odd = !(quadrant & 1);
  big value = taylor(big_negated(big_times(r, r)), is_odd, 2, 46 + is_odd);
  value = is_odd ? big_times(value, r) : value;
  return quadrant & 2 ? big_negated(value) : value;
}

// Payne and Hanek's reduction, a word of 2 / pi at a time. Earlier words give whole turns.
static SHARED big turns_in(double a) {
  big angle = big_scaled(big_of(a), -2), turns = big_of(0);
  int first = angle.exponent > 53 ? (angle.exponent - 53) / 64 + 1 : 1;
#pragma nounroll
  for (int i = first; i < first + 6; i++) {
    big word = big_plus(big_of((double)(right_angle_bits[i] >> 32) * 0x1p32),
                        big_of((double)(uint)right_angle_bits[i]));
    turns = big_plus(turns, big_fraction(big_scaled(big_times(angle, word), -64 * i)));
  }
  return big_fraction(turns);
}

static big half_of(double a) { return big_fraction(big_scaled(big_of(a), -1)); }

static double tangent(big turns) { return big_rounded(big_over(sine(turns, 0), sine(turns, 1))); }

double hard_sine(double a, double right_angles) {
  return big_rounded(sine(turns_in(a), (int)right_angles));
}

double hard_sinpi(double a, double right_angles) {
  return big_rounded(sine(half_of(a), (int)right_angles));
}

double hard_tan(double x) { return tangent(turns_in(x)); }

double hard_tanpi(double x) { return tangent(half_of(x)); }

// ---- Inverse sines and tangents ----

// In half turns, of a point whose y has no sign. Within 2^-49, and 0 if it is below 2^-1000.
static double rough_bearing(big y, big x) {
  int exponent = x.exponent > y.exponent ? x.exponent : y.exponent;
  double a = big_rounded(big_scaled(y, -exponent)), b = ABS(big_rounded(big_scaled(x, -exponent)));
  // Each step halves the angle.
#pragma nounroll
  for (int i = 0; i < 3; i++)
    b += root_of(a * a + b * b);
  double t = a / b, angle = t * odd_harmonic(-t * t) * (8 * M_1_PI);
  return x.is_negative ? 1 - angle : angle;
}

// The point is turned back by that guess, which leaves a tangent d whose arc is d - d^3 / 3.
static SHARED big bearing(big y, big x) {
  double guess = rough_bearing(y, x);
  big turns = half_of(guess), s = sine(turns, 0), c = sine(turns, 1);
  big d = big_over(big_minus(big_times(y, c), big_times(x, s)),
                   big_plus(big_times(x, c), big_times(y, s)));
  big angle = big_plus(big_times(big_of(guess), big_constant(big_half_turn)),
                       big_minus(d, big_times(big_times(d, third()), big_times(d, d))));
  // The arc of a tiny ratio is less than that, which matters if the ratio is a midpoint.
  return angle.exponent < -85 ? big_minus(angle, big_scaled(angle, -174)) : angle;
}

static double in_half_turns(big angle) {
  return big_rounded(big_over(angle, big_constant(big_half_turn)));
}

static big other_leg(double x) { return big_root(big_minus(one(), big_square(x))); }

double hard_asin(double x) { return big_rounded(bearing(big_of(x), other_leg(x))); }

double hard_acos(double x) { return big_rounded(bearing(other_leg(x), big_of(x))); }

double hard_asinpi(double x) { return in_half_turns(bearing(big_of(x), other_leg(x))); }

double hard_acospi(double x) { return in_half_turns(bearing(other_leg(x), big_of(x))); }

static double any_bearing(double a, double x, bool is_in_half_turns) {
  if (a != a || x != x)
    return a + x;
  if (a == 0 || x == 0 || a == INFINITY || ABS(x) == INFINITY) {
    double part = a == 0 ? 0 : a != ABS(x) ? 0.5 * (a > ABS(x)) : 0.25;
    part = has_minus(x) ? 1 - part : part;
    // Each of these products is the nearest double to its angle.
    return is_in_half_turns ? part : part * M_PI;
  }
  big angle = bearing(big_of(a), big_of(x));
  return is_in_half_turns ? in_half_turns(angle) : big_rounded(angle);
}

double hard_atan2(double a, double x) { return any_bearing(a, x, false); }

double hard_atan2pi(double a, double x) { return any_bearing(a, x, true); }

// ---- Powers and roots ----

// Whole powers of short numbers are the midpoints that programs meet, and fit in a word.
double hard_pow(double a, double y) {
  double exponent, m = split(a, 1.0, &exponent);
  ulong odd = (ulong)(m * 0x1p52), power = 1;
  int zeros = __builtin_ctzl(odd), steps = 0;
  odd >>= zeros;
#pragma nounroll
  for (; steps < y && steps < 64 && __builtin_clzl(power) + __builtin_clzl(odd) >= 64; steps++)
    power *= odd;
  exponent = (exponent + zeros - 52) * y;
  if (steps == y && ABS(exponent) < 900)
    return (double)power * power_of_two(exponent + DOUBLE_ROUNDER);
  return big_rounded(exponential(big_times(logarithm(big_of(a)), big_of(y))));
}

double hard_rootn(double a, double n) {
  return big_rounded(exponential(big_over(logarithm(big_of(a)), big_of(n))));
}

double hard_rsqrt(double x) { return big_rounded(big_inverse_root(big_of(x))); }

double hard_hypot(double a, double b) {
  return big_rounded(big_root(big_plus(big_square(a), big_square(b))));
}
