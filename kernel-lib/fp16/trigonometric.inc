// The circular functions and their inverses.

// The sine of r + q pi/2, for |r| up to about pi/4. Only the low two bits of q count.
HELPER floatn sine(floatn r, uintn q) {
  floatn z = r * r;
  floatn sin_r = mul_add(r * z, POLYNOMIAL(z, sin_terms), r);
  floatn cos_r = mul_add(z, mul_add(z, POLYNOMIAL(z, cos_terms), -0.5f), 1.0f);
  return AS(float, AS(uint, (q & 1) != 0 ? cos_r : sin_r) ^ ((q & 2) << 30));
}

// The sine of a magnitude plus some right angles. Their count k has 16 bits, so pi/2 comes in
// pieces of 8 whose products with it are exact (Cody and Waite's reduction).
HELPER floatn sine_of_radians(halfn a, uint right_angles) {
  floatn wide = to_float(a), sum = mul_add(wide, M_2_PI_F, FLOAT_ROUNDER), k = sum - FLOAT_ROUNDER;
  floatn r = mul_add(k, -0x1.fcp-12f, mul_add(k, -0x1.92p0f, wide));
  r = mul_add(k, -0x1.10b462p-30f, mul_add(k, 0x1.58p-21f, r));
  return sine(r, AS(uint, sum) + right_angles);
}

// How far a magnitude lies past the nearest whole number of half turns.
HELPER floatn past_half_turns(halfn a) {
  floatn wide = to_float(a);
  return wide - (wide + FLOAT_ROUNDER - FLOAT_ROUNDER);
}

// Changes the sign if that number is odd.
HELPER floatn turned(floatn value, halfn a) {
  return AS(float, AS(uint, value) ^ AS(uint, to_float(a) + FLOAT_ROUNDER) << 31);
}

// For |r| up to 1/2. Adding zero makes each exact zero positive, from which the specification's
// signs all follow.
HELPER floatn sine_of_half_turns(floatn r, halfn a) {
  return mul_add(turned(r, a), POLYNOMIAL(r * r, sinpi_terms), 0.0f);
}

BUILTIN halfn NAME(sin)(halfn x) {
  halfn a = magnitude(x), y = to_half(sine_of_radians(a, 0));
  y = hard_case(y, a, 0x32b3, 0x32a7);
  y = hard_case(y, a, 0x5cb0, 0xbbff);
  return odd(y, x);
}

BUILTIN halfn NAME(cos)(halfn x) {
  halfn a = magnitude(x), y = rounded(sine_of_radians(a, 1));
  y = hard_case(y, a, 0x2b7c, 0x3bfd);
  return y;
}

BUILTIN halfn NAME(tan)(halfn x) {
  halfn a = magnitude(x), y = to_half(sine_of_radians(a, 0) / sine_of_radians(a, 1));
  y = hard_case(y, a, 0x2894, 0x2895);
  y = hard_case(y, a, 0x55ed, 0x3911);
  return odd(y, x);
}

BUILTIN halfn NAME(sinpi)(halfn x) {
  halfn a = magnitude(x), y = to_half(sine_of_half_turns(past_half_turns(a), a));
  return odd(y, x);
}

BUILTIN halfn NAME(cospi)(halfn x) {
  halfn a = magnitude(x);
  halfn y = rounded(sine_of_half_turns(0.5f - ABS(past_half_turns(a)), a));
  y = hard_case(y, a, 0x1f34, 0x3bff);
  return y;
}

BUILTIN halfn NAME(tanpi)(halfn x) {
  halfn a = magnitude(x);
  floatn r = past_half_turns(a), z = r * r;
  halfn y = to_half(mul_add(turned(r, a), POLYNOMIAL(z, tanpi_terms), 0.0f) / turned(0.25f - z, a));
  y = hard_case(y, a, 0x0a2e, 0x10db);
  y = hard_case(y, a, 0x1ce0, 0x23a9);
  y = hard_case(y, a, 0x28b2, 0x2f69);
  y = hard_case(y, a, 0x329d, 0x3a13);
  return odd(y, x);
}

// asin(a) up to 1/2, and acos(a) beyond, where that is 2 asin(sqrt((1 - a) / 2)).
HELPER floatn smaller_arc(floatn a) {
  floatn far = mul_add(a, -0.5f, 0.5f), root = 2 * NAME(sqrt)(far);
  floatn z = a > 0.5f ? far : a * a, t = a > 0.5f ? root : a;
  return mul_add(t * z, POLYNOMIAL(z, asin_terms), t);
}

HELPER floatn arcsine(floatn a) {
  floatn arc = smaller_arc(a);
  return a > 0.5f ? M_PI_2_F - arc : arc;
}

HELPER floatn arccosine(floatn x) {
  floatn arc = with_sign_of(smaller_arc(ABS(x)), x);
  floatn far = x < 0 ? M_PI_F + arc : arc;
  return ABS(x) > 0.5f ? far : M_PI_2_F - arc;
}

#define TAN_PI_8 0.41421356f

// Measures from 0, pi/4 or pi/2, whichever is nearest.
HELPER floatn arctangent(floatn a) {
  floatn above = a > 1 / TAN_PI_8 ? -1 : a - 1, below = a > 1 / TAN_PI_8 ? a : a + 1;
  floatn base = a > 1 / TAN_PI_8 ? SPLAT(float, M_PI_2_F) : SPLAT(float, M_PI_4_F);
  floatn t = above / below;
  t = a > TAN_PI_8 ? t : a;
  floatn z = t * t;
  return (a > TAN_PI_8 ? base : 0) + mul_add(t * z, POLYNOMIAL(z, atan_terms), t);
}

BUILTIN halfn NAME(asin)(halfn x) {
  halfn a = magnitude(x), y = to_half(arcsine(to_float(a)));
  return odd(y, x);
}

BUILTIN halfn NAME(asinpi)(halfn x) {
  halfn a = magnitude(x), y = to_half(arcsine(to_float(a)) * M_1_PI_F);
  y = hard_case(y, a, 0x3001, 0x291d);
  return odd(y, x);
}

BUILTIN halfn NAME(acos)(halfn x) {
  halfn y = rounded_magnitude(arccosine(to_float(x)));
  y = hard_case(y, x, 0x804b, 0x3e49);
  y = hard_case(y, x, 0xacaf, 0x3e93);
  y = hard_case(y, x, 0xb874, 0x4053);
  return y;
}

BUILTIN halfn NAME(acospi)(halfn x) { return rounded_magnitude(arccosine(to_float(x)) * M_1_PI_F); }

BUILTIN halfn NAME(atan)(halfn x) {
  halfn a = magnitude(x), y = to_half(arctangent(to_float(a)));
  y = hard_case(y, a, 0x2745, 0x2745);
  y = hard_case(y, a, 0x32b5, 0x329d);
  y = hard_case(y, a, 0x466e, 0x3dab);
  y = hard_case(y, a, 0x48ae, 0x3ddb);
  return odd(y, x);
}

BUILTIN halfn NAME(atanpi)(halfn x) {
  halfn a = magnitude(x), y = to_half(arctangent(to_float(a)) * M_1_PI_F);
  y = hard_case(y, a, 0x17a6, 0x10df);
  y = hard_case(y, a, 0x3259, 0x2bfb);
  y = hard_case(y, a, 0x4965, 0x3787);
  y = hard_case(y, a, 0x4fda, 0x37d7);
  return odd(y, x);
}

// The angle of the point (x, y), as a count of eighth turns and a rest. With 2^32 inputs, the
// rest needs double.
HELPER halfn precise_angle(halfn y, halfn x, double eighth_turn, double radian) {
  // Finite stand-ins for infinity and zero give the specification's angles.
  floatn rise = at_most(to_float(magnitude(y)), 0x1p60f), signed_run = to_float(x);
  floatn run = at_least(at_most(ABS(signed_run), 0x1p60f), 0x1p-60f);
  floatn low = rise > run ? run : rise, high = rise > run ? rise : run;
  intn diagonal = low > high * TAN_PI_8;
  floatn eighths = diagonal ? SPLAT(float, 1) : SPLAT(float, 0);
  floatn above = diagonal ? low - high : low, below = diagonal ? low + high : high;
  eighths = rise > run ? 2 - eighths : eighths;
  above = rise > run ? -above : above;
  eighths = AS(int, signed_run) < 0 ? 4 - eighths : eighths;
  above = AS(int, signed_run) < 0 ? -above : above;

  doublen t = CONVERT(double, above) / CONVERT(double, below), z = t * t;
  doublen rest = mul_add(t * z, POLYNOMIAL(z, precise_atan_terms), t);
  return odd(AS(half, narrow(mul_add(CONVERT(double, eighths), eighth_turn, rest * radian),
                             TO_NEAREST_EVEN)),
             y);
}

#if WIDTH == 1
HELPER bool are_same(short a, short b) { return a == b; }
#else
HELPER bool are_same(shortn a, shortn b) { return !__builtin_reduce_or(a != b); }
#endif

// It first tries float, whose error is below 2^-20 and leaves about one lane in 200 in doubt (Ziv's
// strategy).
HELPER halfn angle(halfn y, halfn x, double eighth_turn, double radian) {
#if HAS_HALF_CONVERSION
  const float right_angle = (float)(2 * eighth_turn), margin = 0x1p-19f;
  floatn rise = ABS(to_float(y)), signed_run = to_float(x), run = ABS(signed_run);
  floatn t = (rise < run ? rise : run) / (rise < run ? run : rise);
  floatn value = t * (float)radian * POLYNOMIAL(t * t, rough_atan_terms);
  value = rise < run ? value : right_angle - value;
  value = AS(int, signed_run) < 0 ? 2 * right_angle - value : value;
  // Zero in place of a NaN makes the bounds differ, so 0/0 and the like are in doubt too.
  floatn low = value * (1 - margin);
  shortn below = AS(short, to_half(low > 0 ? low : 0));
  shortn above = AS(short, to_half(value * (1 + margin)));
  if (__builtin_expect(are_same(below, above), 1))
    return from_bits(below | sign_bit(y));
#endif
  return precise_angle(y, x, eighth_turn, radian);
}

BUILTIN halfn NAME(atan2)(halfn y, halfn x) { return angle(y, x, M_PI_4, 1); }

BUILTIN halfn NAME(atan2pi)(halfn y, halfn x) { return angle(y, x, 0.25, M_1_PI); }
