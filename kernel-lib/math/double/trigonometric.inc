// Sines, cosines and tangents.

// The three pieces of pi/32 are too few beyond this.
#define LARGE_ANGLE 0x1p31

// After Cody and Waite. The first difference is exact, and a multiple of the second product's ulp.
HELPER VEC(turn) reduce_angle(doublen a) {
  doublen shifted = a * (16 * M_2_PI) + DOUBLE_ROUNDER, n = shifted - DOUBLE_ROUNDER;
  pairn second = product(n, SPLAT(double, -angle_step[1]));
  pairn r = ordered_sum(residual(a, n, SPLAT(double, angle_step[0])), second.hi);
  r.lo += second.lo - n * angle_step[2];
  return (VEC(turn)){shifted, r, ABS(a) * angle_step_error};
}

HELPER estimaten tangent_of(VEC(turn) x) {
  estimaten sine = sine_of(x, 0), cosine = sine_of(x, 1);
  pairn below = normalised(cosine.value), value = divide(normalised(sine.value), below);
  return (estimaten){value, (ABS(value.hi) * cosine.error + sine.error) * ABS(1 / below.hi)};
}

#if WIDTH == 1
static turn reduce_any_angle(double a) {
  struct angle angle = reduce_exactly(a);
  turn x = reduce_angle(angle.rest.hi);
  return (turn){x.shifted + 16 * angle.quadrant, add(x.r, angle.rest.lo),
                ABS(angle.rest.hi) * PAIR_ERROR + 0x1p-124};
}

// Of `a` plus so many right angles.
static RARE double rare_sine(double a, double right_angles) {
  if (a == INFINITY)
    return NAN;
  turn x = reduce_any_angle(a);
  x.shifted += 16 * right_angles;
  return settled(rounding_of(sine_of(x, 0)), hard_sine, a, right_angles);
}

static RARE double rare_tangent(double a) {
  return a == INFINITY ? NAN : rounded(tangent_of(reduce_any_angle(a)), hard_tan, a);
}
#endif

HELPER doublen turned_sine(doublen a, int right_angles) {
  VEC(verdict) rounding = rounding_of(sine_of(reduce_angle(a), right_angles));
  return settled(doubted_also(rounding, CONVERT(int, a > LARGE_ANGLE)), rare_sine, a, right_angles);
}

BUILTIN doublen sin(doublen x) { return times_sign(turned_sine(ABS(x), 0), x); }

BUILTIN doublen cos(doublen x) { return turned_sine(ABS(x), 1); }

BUILTIN doublen sincos(doublen x, private doublen *cosine) {
  *cosine = cos(x);
  return sin(x);
}

BUILTIN doublen tan(doublen x) {
  doublen a = ABS(x);
  VEC(verdict) rounding = rounding_of(tangent_of(reduce_angle(a)));
  return odd_unless_tiny(
      settled(doubted_also(rounding, CONVERT(int, a > LARGE_ANGLE)), rare_tangent, a), x);
}

// Adding 0 takes the sign off a zero.
BUILTIN doublen sinpi(doublen x) {
  doublen a = ABS(x);
  VEC(verdict) rounding = rounding_of(sine_of(reduce_half_turns(a), 0));
  return times_sign(settled(doubted_also(rounding, is_minute(a)), hard_sinpi, a, 0) + 0, x);
}

BUILTIN doublen cospi(doublen x) {
  doublen a = ABS(x);
  return settled(rounding_of(sine_of(reduce_half_turns(a), 1)), hard_sinpi, a, 1) + 0;
}

// At the multiples of 1/2, a turn goes through +0, +inf, -0 and -inf.
BUILTIN doublen tanpi(doublen x) {
  doublen a = ABS(x);
  VEC(turn) angle = reduce_half_turns(a);
  ulongn n = AS(ulong, angle.shifted);
  doublen value =
      settled(doubted_also(rounding_of(tangent_of(angle)), is_minute(a)), hard_tanpi, a);
  doublen extreme = times_sign((n & 16) != 0 ? SPLAT(double, INFINITY) : SPLAT(double, 0),
                               AS(double, n >> 5 << 63));
  return times_sign(((angle.r.hi == 0) & ((n & 15) == 0)) ? extreme : value, x);
}
