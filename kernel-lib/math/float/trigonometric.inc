// Sines, cosines and tangents, from a polynomial for sin(pi f) and a ratio for tan(pi f), within
// 2^-39.3.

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
  ulongn row = CONVERT(ulong, AS(uint, x) >> 26);
  doublen w = wide(x);
  pairn sum = ordered_sum(w * entry(huge_radian_first, row), w * entry(huge_radian_second, row));
  return (half_turnsn){1, sum.hi, mul_add(w, entry(huge_radian_third, row), sum.lo), sum.hi};
}

HELPER doublen half_turns_beyond(half_turnsn angle, doublen n) {
  return mul_add(angle.x, angle.second, mul_add(angle.x, angle.first, -n));
}

// For f in [-1/2, 1/2].
HELPER doublen sine_of_half_turns(doublen f) { return f * HORNER(f * f, rough_sinpi_terms); }

HELPER doublen sin_estimate(half_turnsn angle) {
  doublen shifted = mul_add(angle.x, angle.both, DOUBLE_ROUNDER);
  return sine_of_half_turns(
      alternated(half_turns_beyond(angle, shifted - DOUBLE_ROUNDER), shifted));
}

HELPER doublen cos_estimate(half_turnsn angle) {
  doublen shifted = mul_add(angle.x, angle.both, 0.5) + DOUBLE_ROUNDER;
  return sine_of_half_turns(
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

// For f in [-1/4, 1/4]: tan(pi f), or its inverse.
HELPER doublen tanpi_estimate(doublen f, intn is_inverted) {
  doublen z = f * f, even = HORNER(z, rough_tanpi_terms);
  doublen odd = f * mul_add(z + rough_tanpi_factor[1], z, rough_tanpi_factor[0]);
  return choose(is_inverted, even, odd) / choose(is_inverted, odd, even);
}

HELPER doublen tan_estimate(half_turnsn angle) {
  doublen shifted = mul_add(angle.x, angle.both, DOUBLE_ROUNDER / 2);
  doublen f = half_turns_beyond(angle, shifted - DOUBLE_ROUNDER / 2);
  intn is_odd = CONVERT(int, (AS(ulong, shifted) & 1) != 0);
  return tanpi_estimate(choose(is_odd, -f, f), is_odd);
}

BUILTIN floatn tan(floatn x) { return of_any_angle(tan_estimate, accurate_tan, x); }

// One reduction, to the nearest right angle, serves both, and leaves shorter polynomials.
BUILTIN floatn sincos(floatn x, private floatn *cosine) {
  half_turnsn angle = in_half_turns(x);
  doublen shifted = mul_add(angle.x, angle.both, DOUBLE_ROUNDER / 2);
  doublen f = half_turns_beyond(angle, shifted - DOUBLE_ROUNDER / 2), z = f * f;
  doublen odd = f * HORNER(z, rough_near_sinpi_terms), even = HORNER(z, rough_near_cospi_terms);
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

// For f in [-1/2, 1/2]. It needs no rounding test: the sweep finds every result of the next two
// functions right, fused or not. Adding 0 takes the sign off a zero.
HELPER floatn rounded_sinpi(doublen f) {
  return narrow(mul_add(f, HORNER(f * f, fine_sinpi_terms), 0.0));
}

BUILTIN floatn sinpi(floatn x) {
  floatn a = ABS(x), whole = nearest_whole(a);
  return times_sign(rounded_sinpi(wide(alternated(a - whole, whole + 0x1p23f))), x);
}

BUILTIN floatn cospi(floatn x) { return rounded_sinpi(0.5 - wide(ABS(beyond_turns(x)))); }

// The zero of an odd number has a minus.
BUILTIN floatn tanpi(floatn x) {
  floatn shifted, f = beyond_whole(ABS(x), &shifted), near = ABS(f), far = 0.5f - near;
  floatn sign = f == 0 ? alternated(SPLAT(float, 0), shifted) : f;
  floatn size =
      rounded(tanpi_estimate(wide(far < near ? far : near), far < near), accurate_tanpi, near);
  return times_sign(size, times_sign(sign, x));
}
