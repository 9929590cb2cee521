// Inverse trigonometric functions. An angle of up to pi/4 is n pi/32 plus a small one, and any
// other is a reflection of such an angle.

// Of the point whose angle from the nearer axis has so many steps, and `small` more.
HELPER estimaten reflected(doublen steps, estimaten small, intn is_steep, doublen x) {
  steps = choose(is_steep, 16 - steps, steps);
  steps = choose(has_minus(x), 32 - steps, steps);
  doublen sign = times_sign(choose(is_steep, SPLAT(double, -1), 1.0), x);
  pairn value = exact_step(sign, small.value.hi, steps * short_angle_step[0]);
  value.lo = sign * small.value.lo + (steps * short_angle_step[1] + value.lo);
  return less_sure((estimaten){value, small.error}, 4 * PAIR_ERROR);
}

// The angle whose sine and cosine are `a` and `other`, in either order. It is turned back by its
// steps.
HELPER estimaten on_circle(doublen a, bool is_sine, doublen x) {
  pairn square_of_a = product(a, a), given = pair_of(a, 0);
  pairn other = square_root(normalised(ordered_add(SPLAT(double, 1), negated(square_of_a))));
  intn is_smaller = CONVERT(int, a < M_SQRT1_2);
  pairn low = choose(is_smaller, given, other), high = choose(is_smaller, other, given);
  // Within 0.005 of the angle, in steps.
  doublen shifted = low.hi * (low.hi * low.hi * (0.22 * 32 / M_PI) + 32 / M_PI) + DOUBLE_ROUNDER;
  // The order of the sum holds, as its first term is 0 or over half of the second.
  pairn u = normalised(ordered_add(negated(multiply(high, TABLE_PAIR(sin, shifted))),
                                   multiply(low, TABLE_PAIR(cos, shifted))));
  pairn z = square(u);
  return reflected(shifted - DOUBLE_ROUNDER, ODD_SERIES(u, z, near_asin),
                   is_sine ? is_smaller == 0 : is_smaller, x);
}

BUILTIN doublen asin(doublen x) {
  return times_sign(rounded(on_circle(ABS(x), true, 1), hard_asin, ABS(x)), x);
}

BUILTIN doublen acos(doublen x) { return rounded(on_circle(ABS(x), false, x), hard_acos, x); }

BUILTIN doublen asinpi(doublen x) {
  doublen a = ABS(x);
  return times_sign(
      rounded(with_underflow(times_constant(on_circle(a, true, 1), radian), a), hard_asinpi, a), x);
}

BUILTIN doublen acospi(doublen x) {
  return rounded(times_constant(on_circle(ABS(x), false, x), radian), hard_acospi, x);
}

// The angle of (x, a), for an `a` without a sign. No product of the two may overflow or underflow.
// With a tangent c from the table, atan t = atan c + atan((t - c) / (1 + t c)).
HELPER estimaten bearing(doublen a, doublen x) {
  doublen b = ABS(x), low = b < a ? b : a, high = at_least(b < a ? a : b, 0x1p-500);
  // Within 0.3% of the ratio, and then within 0.007 of the angle.
  doublen inverse = AS(double, 0x7fde623822fc16e6 - AS(ulong, high));
  doublen t = low * inverse * (2 - high * inverse);
  doublen shifted = t * (1.0584 * 32 / M_PI - t * (0.273 * 32 / M_PI)) + DOUBLE_ROUNDER;
  doublen c = entry(tan_nodes, shifted);
  pairn above = ordered_add(product(-c, high), pair_of(low, -0.0));
  pairn u = normalised(divide(above, exact_step(c, low, high))), z = square(u);
  estimaten small = ODD_SERIES(u, z, near_atan);
  small.value.lo += entry(tan_offsets, shifted);
  return reflected(shifted - DOUBLE_ROUNDER, small, CONVERT(int, b < a), x);
}

BUILTIN doublen atan(doublen x) {
  doublen a = at_most(ABS(x), 0x1p100);
  return odd_unless_tiny(settled(rounding_of(bearing(a, 1.0)), hard_atan2, a, 1), x);
}

BUILTIN doublen atanpi(doublen x) {
  doublen a = at_most(ABS(x), 0x1p100);
  VEC(verdict) rounding = rounding_of(with_underflow(times_constant(bearing(a, 1.0), radian), a));
  return times_sign(settled(rounding, hard_atan2pi, a, 1), x);
}

HELPER intn is_extreme(doublen a) {
  return CONVERT(int, (a > 0x1p400) | ((a < 0x1p-400) & (a != 0)));
}

HELPER doublen atan2_from(estimaten angle, double (*accurate)(double, double), doublen y,
                          doublen x) {
  VEC(verdict) rounding = doubted_also(rounding_of(angle), is_extreme(ABS(y)) | is_extreme(ABS(x)));
  return times_sign(settled(rounding, accurate, ABS(y), x), y);
}

BUILTIN doublen atan2(doublen y, doublen x) {
  return atan2_from(bearing(ABS(y), x), hard_atan2, y, x);
}

BUILTIN doublen atan2pi(doublen y, doublen x) {
  return atan2_from(times_constant(bearing(ABS(y), x), radian), hard_atan2pi, y, x);
}
