// Sines, cosines and tangents, from polynomials for sin(pi f) and tan(pi f), within 2^-39.3.

// Beyond this, the two pieces of 1 / pi are too few. From 2^22 on they miss the bound near the
// zeros, and only the sweep shows that no result suffers.
#define HUGE_ANGLE 0x1p30f

// An angle of x (first + second) half turns. `both` is about their sum, and x first is exact.
typedef struct {
  doublen x, first, second, both;
} half_turnsn;

HELPER half_turnsn in_half_turns(floatn x) {
  return (half_turnsn){wide(x), radian_pieces[0], radian_pieces[1], M_1_PI};
}

// To 2^-73, but for whole turns: Payne and Hanek, "Radian reduction for trigonometric functions",
// 1983.
HELPER half_turnsn huge_in_half_turns(floatn x) {
  uintn row = AS(uint, x) >> 26;
  doublen w = wide(x);
  pairn sum = ordered_sum(w * entry(huge_radian_first, row), w * entry(huge_radian_second, row));
  return (half_turnsn){1, sum.hi, mul_add(w, entry(huge_radian_third, row), sum.lo), sum.hi};
}

HELPER doublen half_turns_beyond(half_turnsn angle, doublen n) {
  return mul_add(angle.x, angle.second, mul_add(angle.x, angle.first, -n));
}

HELPER doublen sin_estimate(half_turnsn angle) {
  doublen shifted = mul_add(angle.x, angle.both, DOUBLE_ROUNDER);
  return sinpi_estimate(alternated(half_turns_beyond(angle, shifted - DOUBLE_ROUNDER), shifted));
}

HELPER doublen cos_estimate(half_turnsn angle) {
  doublen shifted = mul_add(angle.x, angle.both, 0.5) + DOUBLE_ROUNDER;
  return sinpi_estimate(
      alternated(half_turns_beyond(angle, shifted - DOUBLE_ROUNDER - 0.5), shifted));
}

HELPER floatn of_any_angle(doublen (*estimate_of)(half_turnsn), float (*accurate)(float),
                           floatn x) {
  doublen estimate = estimate_of(in_half_turns(x));
  intn is_huge = ABS(x) > HUGE_ANGLE;
  if (!IS_RARE(is_doubtful(estimate) | is_huge))
    return narrow(estimate);
  return rounded(choose(is_huge, estimate_of(huge_in_half_turns(x)), estimate), accurate, x);
}

BUILTIN floatn sin(floatn x) { return of_any_angle(sin_estimate, accurate_sin, x); }

BUILTIN floatn cos(floatn x) { return of_any_angle(cos_estimate, accurate_cos, x); }

// `cofactor` is 1/4 - f^2, which takes the poles out of the polynomial.
HELPER doublen tanpi_estimate(doublen f, doublen cofactor) {
  return f * POLYNOMIAL(f * f, rough_tanpi_terms) / cofactor;
}

// The distances to both poles are reduced afresh, so that each is accurate when it is small.
HELPER doublen tan_estimate(half_turnsn angle) {
  doublen n = mul_add(angle.x, angle.both, DOUBLE_ROUNDER) - DOUBLE_ROUNDER;
  doublen cofactor = -half_turns_beyond(angle, n + 0.5) * half_turns_beyond(angle, n - 0.5);
  return tanpi_estimate(half_turns_beyond(angle, n), cofactor);
}

BUILTIN floatn tan(floatn x) { return of_any_angle(tan_estimate, accurate_tan, x); }

// One reduction, to the nearest right angle, serves both, and leaves shorter polynomials.
BUILTIN floatn sincos(floatn x, private floatn *cosine) {
  half_turnsn angle = in_half_turns(x);
  doublen shifted = mul_add(angle.x, angle.both, DOUBLE_ROUNDER / 2);
  doublen f = half_turns_beyond(angle, shifted - DOUBLE_ROUNDER / 2), z = f * f;
  doublen odd = f * POLYNOMIAL(z, rough_near_sinpi_terms),
          even = POLYNOMIAL(z, rough_near_cospi_terms);
  if (IS_RARE(is_doubtful(odd) | is_doubtful(even) | (ABS(x) > HUGE_ANGLE))) {
    *cosine = cos(x);
    return sin(x);
  }
  uintn quadrant = CONVERT(uint, AS(ulong, shifted)) << 30;
  intn is_swapped = (quadrant & 1 << 30) != 0;
  floatn first = narrow(odd), second = narrow(even);
  *cosine = times_sign(is_swapped ? first : second, AS(float, quadrant + (1 << 30)));
  return times_sign(is_swapped ? second : first, AS(float, quadrant));
}

BUILTIN floatn sinpi(floatn x) {
  floatn a = ABS(x);
  return times_sign(rounded_anywhere(any_sinpi_estimate(a), accurate_sinpi, a), x);
}

// Adding 0 takes the sign off a zero.
BUILTIN floatn cospi(floatn x) {
  floatn shifted, a = ABS(beyond_whole(x, &shifted));
  return alternated(rounded(sinpi_estimate(0.5 - wide(a)), accurate_cospi, a), shifted) + 0;
}

// The zero of an odd number has a minus.
BUILTIN floatn tanpi(floatn x) {
  floatn shifted, f = beyond_whole(ABS(x), &shifted);
  f = f == 0 ? alternated(SPLAT(float, 0), shifted) : f;
  doublen w = wide(f), estimate = tanpi_estimate(w, 0.25 - w * w);
  return times_sign(rounded_anywhere(estimate, accurate_tanpi, ABS(x)), x);
}
