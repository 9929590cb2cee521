// The exponentials and logarithms, and what is built from them.

// Logarithms, split so that a half or a small whole number times the first part is exact.
#define LN2_HIGH 0x1.62e4p-1f
#define LN2_LOW 0x1.7f7d1cp-20f
#define LOG2_E_HIGH 0x1.715p+0f
#define LOG2_E_LOW 0x1.1d94aep-14f
#define LOG2_10_HIGH 0x1.a93p+1f
#define LOG2_10_LOW 0x1.3c25e6p-13f

// Adding this rounds to a whole number k, and leaves the exponent field of 2^k in the low bits.
#define EXPONENT_ROUNDER (FLOAT_ROUNDER + 127)

// 2^k, where `sum` is k + EXPONENT_ROUNDER.
HELPER floatn scale_of(floatn sum) { return AS(float, AS(uint, sum) << 23); }

// Beyond 26, even 2^x is zero or infinite as a half.
HELPER floatn within_reach(floatn x) { return at_least(at_most(x, 26), -26); }

// 2^(x (high + low)), where x times the first is exact.
HELPER halfn exponential(halfn x, float high, float low) {
  floatn wide = within_reach(to_float(x)), k = nearest_whole(wide * high), r = wide * high - k;
  if (low != 0)
    r += wide * low;
  floatn scale = scale_of(k + EXPONENT_ROUNDER);
  return rounded_magnitude(mul_add(scale * r, POLYNOMIAL(r, exp2_terms), scale));
}

BUILTIN halfn NAME(exp)(halfn x) {
  halfn y = exponential(x, LOG2_E_HIGH, LOG2_E_LOW);
  y = hard_case(y, x, 0x1f79, 0x3c07);
  y = hard_case(y, x, 0x25cf, 0x3c17);
  return y;
}

BUILTIN halfn NAME(exp2)(halfn x) {
  halfn y = exponential(x, 1, 0);
  y = hard_case(y, x, 0x11c5, 0x3c01);
  return y;
}

BUILTIN halfn NAME(exp10)(halfn x) { return exponential(x, LOG2_10_HIGH, LOG2_10_LOW); }

// e^x - minus, for an x with all of float's bits, and without cancellation near 0.
HELPER floatn exp_minus(floatn x, float minus) {
  x = within_reach(x);
  floatn sum = mul_add(x, M_LOG2E_F, EXPONENT_ROUNDER), k = sum - EXPONENT_ROUNDER;
  floatn r = mul_add(k, -LN2_LOW, mul_add(k, -LN2_HIGH, x)), scale = scale_of(sum);
  return mul_add(scale, mul_add(r * r, POLYNOMIAL(r, expm1_terms), r), scale - minus);
}

BUILTIN halfn NAME(expm1)(halfn x) {
  floatn wide = to_float(x);
  halfn y = rounded(with_sign_of(exp_minus(wide, 1), wide));
  y = hard_case(y, x, 0x11a8, 0x11a9);
  return y;
}

BUILTIN halfn NAME(sinh)(halfn x) {
  halfn a = magnitude(x);
  floatn e = exp_minus(to_float(a), 1);
  halfn y = to_half(0.5f * (e + e / (e + 1)));
  y = hard_case(y, a, 0x40f2, 0x45e3);
  return odd(y, x);
}

BUILTIN halfn NAME(cosh)(halfn x) {
  halfn a = magnitude(x);
  floatn e = exp_minus(to_float(a), 0);
  halfn y = rounded_magnitude(mul_add(e, 0.5f, 0.5f / e));
  y = hard_case(y, a, 0x2800, 0x3c01);
  return y;
}

BUILTIN halfn NAME(tanh)(halfn x) {
  halfn a = magnitude(x);
  floatn e = exp_minus(2 * to_float(a), 1);
  halfn y = to_half(e / (e + 2));
  return odd(y, x);
}

// erfc of a magnitude. From 4 on it rounds to zero.
HELPER floatn erfc_tail(floatn a) {
  a = at_most(a, 4);
  floatn t = 4 / (a + 2);
  return exp_minus(-a * a, 0) * (t * POLYNOMIAL(1 - t, erfc_terms));
}

BUILTIN halfn NAME(erfc)(halfn x) {
  floatn wide = to_float(x), tail = erfc_tail(ABS(wide));
  halfn y = rounded_magnitude(wide < 0 ? 2 - tail : tail);
  y = hard_case(y, x, 0x257c, 0x3bce);
  y = hard_case(y, x, 0x8f17, 0x3c01);
  return y;
}

BUILTIN halfn NAME(erf)(halfn x) {
  halfn a = magnitude(x);
  floatn wide = to_float(a);
  floatn near = mul_add(wide, POLYNOMIAL(wide * wide, erf_terms), wide), far = 1 - erfc_tail(wide);
  halfn y = to_half(wide < 1 ? near : far);
  y = hard_case(y, a, 0x1612, 0x16d9);
  return odd(y, x);
}

// The k that puts x / 2^k between the square roots of 1/2 and 2.
HELPER intn nearest_exponent(floatn x) { return AS(int, AS(uint, x) - as_uint(M_SQRT1_2_F)) >> 23; }

HELPER floatn unscaled(floatn x, intn k) { return AS(float, AS(uint, x) - (AS(uint, k) << 23)); }

// ln(1 + f) for such a quotient, as 2 atanh(s) arranged so that the exact f leads.
HELPER floatn log_near_one(floatn f) {
  floatn s = f / (2 + f), z = s * s;
  return mul_add(s, mul_add(z, POLYNOMIAL(z, log_terms), -f), f);
}

// A logarithm's value, unless x is outside the positive finite numbers.
HELPER halfn log_in_domain(floatn value, floatn x) {
  floatn below = x == 0 ? SPLAT(float, -INFINITY) : SPLAT(float, __builtin_nanf(""));
  return to_half(x > 0 ? (x < INFINITY ? value : x) : below);
}

HELPER halfn logarithm(floatn x, float of_two, float of_e) {
  intn k = nearest_exponent(x);
  floatn rest = log_near_one(unscaled(x, k) - 1) * of_e;
  return log_in_domain(mul_add(CONVERT(float, k), of_two, rest), x);
}

HELPER halfn log_one_plus(floatn x, float factor) {
  intn k = nearest_exponent(1 + x);
  floatn scale = unscaled(SPLAT(float, 1), k);
  // Both addends are -0 when k is 0, which keeps the sign of a zero x.
  floatn rest = log_near_one(mul_add(x, scale, -(1 - scale)));
  floatn value = mul_add(CONVERT(float, -k), -M_LN2_F, rest);
  return log_in_domain(value * factor, 1 + x);
}

BUILTIN halfn NAME(log)(halfn x) {
  halfn y = logarithm(to_float(x), M_LN2_F, 1);
  y = hard_case(y, x, 0x1935, 0xc5f9);
  y = hard_case(y, x, 0x1d78, 0xc53b);
  return y;
}

BUILTIN halfn NAME(log2)(halfn x) { return logarithm(to_float(x), 1, M_LOG2E_F); }

BUILTIN halfn NAME(log10)(halfn x) {
  halfn y = logarithm(to_float(x), (float)(M_LN2 / M_LN10), M_LOG10E_F);
  y = hard_case(y, x, 0x338f, 0xb903);
  y = hard_case(y, x, 0x4224, 0x37cb);
  y = hard_case(y, x, 0x57e1, 0x4033);
  y = hard_case(y, x, 0x719d, 0x440f);
  return y;
}

BUILTIN halfn NAME(log1p)(halfn x) {
  halfn y = log_one_plus(to_float(x), 1);
  y = hard_case(y, x, 0x1e03, 0x1dff);
  y = hard_case(y, x, 0x7683, 0x4919);
  y = hard_case(y, x, 0x9dfd, 0x9e01);
  return y;
}

BUILTIN halfn NAME(asinh)(halfn x) {
  halfn a = magnitude(x);
  floatn wide = to_float(a), square = at_most(wide * wide, 0x1p40f);
  halfn y = log_one_plus(wide + square / (1 + NAME(sqrt)(1 + square)), 1);
  y = hard_case(y, a, 0x32bd, 0x32b1);
  y = hard_case(y, a, 0x4b1f, 0x42b3);
  y = hard_case(y, a, 0x5c0a, 0x463f);
  y = hard_case(y, a, 0x7ab2, 0x49cd);
  return odd(y, x);
}

BUILTIN halfn NAME(acosh)(halfn x) {
  floatn t = to_float(x) - 1;
  t = t < 0 ? NAN : t;
  halfn y = log_one_plus(t + NAME(sqrt)(t * (t + 2)), 1);
  y = hard_case(y, x, 0x3ce4, 0x393f);
  y = hard_case(y, x, 0x7ab2, 0x49cd);
  return y;
}

BUILTIN halfn NAME(atanh)(halfn x) {
  halfn a = magnitude(x);
  floatn wide = to_float(a);
  halfn y = log_one_plus(2 * wide / (1 - wide), 0.5f);
  return odd(y, x);
}
