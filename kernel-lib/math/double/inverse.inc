// Inverse trigonometric functions. An angle of up to pi/4 is n pi/32 plus a small one, and any
// other is a reflection of such an angle.

// Of the point whose angle from the nearer axis has so many steps, and `small` more. `step` is
// pi/32 in the unit of `small`.
HELPER estimaten reflected(doublen steps, constant double *step, estimaten small, intn is_steep,
                           doublen x) {
  steps = choose(is_steep, 16 - steps, steps);
  steps = choose(has_minus(x), 32 - steps, steps);
  doublen sign = times_sign(choose(is_steep, SPLAT(double, -1), 1.0), x);
  pairn value = exact_step(sign, small.value.hi, steps * step[0]);
  value.lo = sign * small.value.lo + (steps * step[1] + value.lo);
  return less_sure((estimaten){value, small.error}, 4 * PAIR_ERROR);
}

#if WIDTH == 1
// The angle whose sine and cosine are `a` and `other`, in either order. It is turned back by its
// steps.
HELPER estimate on_circle(double a, bool is_sine, double x) {
  pair square_of_a = product(a, a), given = pair_of(a, 0);
  pair other = square_root(normalised(ordered_add(1.0, negated(square_of_a))));
  int is_smaller = a < M_SQRT1_2;
  pair low = choose(is_smaller, given, other), high = choose(is_smaller, other, given);
  // Within 0.005 of the angle, in steps.
  double shifted = low.hi * (low.hi * low.hi * (0.22 * 32 / M_PI) + 32 / M_PI) + DOUBLE_ROUNDER;
  // The order of the sum holds, as its first term is 0 or over half of the second.
  pair u = normalised(ordered_add(negated(multiply(high, TABLE_PAIR(sin, shifted))),
                                  multiply(low, TABLE_PAIR(cos, shifted))));
  pair z = square(u);
  return reflected(shifted - DOUBLE_ROUNDER, short_angle_step, ODD_SERIES(u, z, near_asin),
                   is_sine != is_smaller, x);
}

static RARE double rare_asin(double a) { return rounded(on_circle(a, true, 1), hard_asin, a); }

static RARE double rare_acos(double x) {
  return rounded(on_circle(ABS(x), false, x), hard_acos, x);
}

static RARE double rare_asinpi(double a) {
  return rounded(with_underflow(times_constant(on_circle(a, true, 1), radian), a), hard_asinpi, a);
}

static RARE double rare_acospi(double x) {
  return rounded(times_constant(on_circle(ABS(x), false, x), radian), hard_acospi, x);
}
#endif

// The same angle from one polynomial, with three steps in pairs. It leaves about one input in 1,000
// to the functions above. Up to 1/2, `a` is a sine. Beyond, the arc of cosine `a` is found from its
// chord, as twice the arc of half that.
HELPER estimaten quick_arc(doublen a, bool is_sine, doublen x, bool is_in_half_turns) {
  constant double *c = is_in_half_turns ? quick_asinpi_pairs : quick_asin_pairs;
  intn is_far = CONVERT(int, a > 0.5);
  doublen square_of_chord = 2 - 2 * a;
  pairn t = choose(is_far, square_root(pair_of(square_of_chord, -0.0)), pair_of(a, 0));
  pairn z = choose(is_far, pair_of(0.25 * square_of_chord, 0), product(a, a));
  doublen rest =
      is_in_half_turns ? POLYNOMIAL(z.hi, quick_asinpi_terms) : POLYNOMIAL(z.hi, quick_asin_terms);
  pairn ratio = exact_step(z.hi, rest, SPLAT(double, c[4]));
  ratio.lo += z.lo * rest + c[5];
  ratio = exact_step(z, exact_step(z, ratio, PAIR(c + 2)), PAIR(c));
  doublen error = t.hi * z.hi * (is_in_half_turns ? quick_asinpi_error : quick_asin_error);
  return reflected(0, is_in_half_turns ? half_turn_step : short_angle_step,
                   (estimaten){multiply(t, ratio), error * (z.hi * z.hi)},
                   is_sine ? is_far : is_far == 0, x);
}

BUILTIN doublen asin(doublen x) {
  return times_sign(rounded(quick_arc(ABS(x), true, 1, false), rare_asin, ABS(x)), x);
}

BUILTIN doublen acos(doublen x) {
  return rounded(quick_arc(ABS(x), false, x, false), rare_acos, x);
}

BUILTIN doublen asinpi(doublen x) {
  doublen a = ABS(x);
  return times_sign(rounded(with_underflow(quick_arc(a, true, 1, true), a), rare_asinpi, a), x);
}

BUILTIN doublen acospi(doublen x) {
  return rounded(quick_arc(ABS(x), false, x, true), rare_acospi, x);
}

// atan u, with the cubic term in one double. Of angles below 1/8 it leaves about one in 200 to the
// full series, and of larger ones far fewer.
HELPER estimaten quick_atan(pairn u) {
  doublen z = u.hi * u.hi, cube = u.hi * z;
  return (estimaten){{u.hi, cube * SERIES(z, quick_atan_terms) + (u.lo - z * u.lo)},
                     ABS(cube) * quick_atan_error};
}

HELPER estimaten full_atan(pairn u) {
  u = normalised(u);
  pairn z = square(u);
  return ODD_SERIES(u, z, near_atan);
}

// The angle of (x, a), for an `a` without a sign. No product of the two may overflow or underflow.
// With a tangent c from the table, atan t = atan c + atan((t - c) / (1 + t c)).
HELPER estimaten bearing(doublen a, doublen x, estimaten (*small_atan)(pairn)) {
  doublen b = ABS(x), low = b < a ? b : a, high = at_least(b < a ? a : b, 0x1p-500);
  // Within 0.3% of the ratio, and then within 0.007 of the angle.
  doublen inverse = AS(double, 0x7fde623822fc16e6 - AS(ulong, high));
  doublen t = low * inverse * (2 - high * inverse);
  doublen shifted = t * (1.0584 * 32 / M_PI - t * (0.273 * 32 / M_PI)) + DOUBLE_ROUNDER;
  doublen c = entry(tan_nodes, shifted);
  pairn above = ordered_add(product(-c, high), pair_of(low, -0.0));
  estimaten small = small_atan(divide(above, exact_step(c, low, high)));
  small.value.lo += entry(tan_offsets, shifted);
  return reflected(shifted - DOUBLE_ROUNDER, short_angle_step, small, CONVERT(int, b < a), x);
}

HELPER intn is_extreme(doublen a) {
  return CONVERT(int, (a > 0x1p400) | ((a < 0x1p-400) & (a != 0)));
}

HELPER VEC(verdict) moderate_rounding_of(estimaten angle, doublen a, doublen x) {
  return doubted_also(rounding_of(angle), is_extreme(a) | is_extreme(ABS(x)));
}

#if WIDTH == 1
static RARE double rare_atan2(double a, double x) {
  return settled(moderate_rounding_of(bearing(a, x, full_atan), a, x), hard_atan2, a, x);
}

static RARE double rare_atan2pi(double a, double x) {
  estimate angle = times_constant(bearing(a, x, full_atan), radian);
  return settled(moderate_rounding_of(angle, a, x), hard_atan2pi, a, x);
}
#endif

BUILTIN doublen atan(doublen x) {
  doublen a = at_most(ABS(x), 0x1p100);
  return odd_unless_tiny(settled(rounding_of(bearing(a, 1.0, quick_atan)), rare_atan2, a, 1), x);
}

BUILTIN doublen atanpi(doublen x) {
  doublen a = at_most(ABS(x), 0x1p100);
  estimaten angle = with_underflow(times_constant(bearing(a, 1.0, quick_atan), radian), a);
  return times_sign(settled(rounding_of(angle), rare_atan2pi, a, 1), x);
}

BUILTIN doublen atan2(doublen y, doublen x) {
  doublen a = ABS(y);
  return times_sign(
      settled(moderate_rounding_of(bearing(a, x, quick_atan), a, x), rare_atan2, a, x), y);
}

BUILTIN doublen atan2pi(doublen y, doublen x) {
  doublen a = ABS(y);
  estimaten angle = times_constant(bearing(a, x, quick_atan), radian);
  return times_sign(settled(moderate_rounding_of(angle, a, x), rare_atan2pi, a, x), y);
}
