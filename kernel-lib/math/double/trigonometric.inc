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

// By the tangent of a sum. Beyond a right angle, it is the inverse with a minus.
HELPER estimaten tangent_of(VEC(turn) x) {
  pairn z = square(x.r), node = TABLE_PAIR(tan, x.shifted);
  estimaten small = ODD_SERIES(x.r, z, near_tan);
  pairn t = normalised(small.value), rise = ordered_add(node, t);
  pairn run = exact_step(negated(node), t, pair_of(SPLAT(double, 1), -0.0));
  intn is_turned = CONVERT(int, (AS(ulong, x.shifted) & 16) != 0);
  pairn value = divide(choose(is_turned, negated(run), rise), choose(is_turned, rise, run));
  return less_sure((estimaten){value, (value.hi * value.hi + 1) * (small.error + x.error)},
                   PAIR_ERROR);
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

// Of f from 0 to 1/2.
static RARE double rare_sinpi(double f, double right_angles) {
  turn x = reduce_half_turns(f);
  x.shifted += 16 * right_angles;
  return settled(rounding_of(with_underflow(sine_of(x, 0), f)), hard_sinpi, f, right_angles);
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

// sin(pi (c + r)), for a node c near a thirtieth. With the cubic term in one double, it leaves
// about one input in 2,000 to rare_sinpi.
HELPER estimaten quick_sinpi(doublen row, doublen r) {
  pairn height = TABLE_PAIR(sinpi, row), slope = TABLE_PAIR(sinpi_slope, row),
        bend = TABLE_PAIR(sinpi_bend, row);
  doublen z = r * r;
  doublen tail =
      slope.hi * SERIES(z, near_sinpi_terms) + r * height.hi * SERIES(z, near_cospi_terms);
  pairn chord = exact_step(bend.hi, r, slope.hi), value = exact_step(chord.hi, r, height.hi);
  value.lo = r * (z * tail + (r * bend.lo + slope.lo + chord.lo)) + (value.lo + height.lo);
  return (estimaten){value, ABS(r) * (z * near_sinpi_error) + value.hi * PAIR_ERROR};
}

// The distance of an x in [-1, 1] to the nearest whole number.
HELPER doublen folded(doublen x) {
  doublen near = ABS(x), far = 1 - near;
  return far < near ? far : near;
}

BUILTIN doublen sinpi(doublen x) {
  doublen rest = beyond_turns(x), f = folded(rest), row = 30 * f + DOUBLE_ROUNDER;
  VEC(verdict) rounding =
      rounding_of(with_underflow(quick_sinpi(row, f - entry(sinpi_nodes, row)), f));
  return times_sign(settled(rounding, rare_sinpi, f, 0), f == 0 ? x : rest);
}

BUILTIN doublen cospi(doublen x) {
  doublen rest = beyond_turns(x), f = folded(rest), row = -30 * f + (DOUBLE_ROUNDER + 15);
  doublen size =
      settled(rounding_of(quick_sinpi(row, 0.5 - entry(sinpi_nodes, row) - f)), rare_sinpi, f, 1);
  return ABS(rest) > 0.5 ? -size : size;
}

// At the multiples of 1/2, a turn goes through +0, +inf, -0 and -inf.
BUILTIN doublen tanpi(doublen x) {
  doublen a = ABS(x);
  VEC(turn) angle = reduce_half_turns(a);
  ulongn n = AS(ulong, angle.shifted);
  doublen value = rounded(with_underflow(tangent_of(angle), ABS(angle.r.hi)), hard_tanpi, a);
  doublen extreme = times_sign((n & 16) != 0 ? SPLAT(double, INFINITY) : SPLAT(double, 0),
                               AS(double, n >> 5 << 63));
  return times_sign(((angle.r.hi == 0) & ((n & 15) == 0)) ? extreme : value, x);
}
