// Inverse trigonometric functions. The estimates are within 2^-40.

// The angle of (x, y), for two numbers without a sign. With c the sixteenth that is nearest to
// low / high, it is atan c + atan t, or a right angle less that. t^3 / 3 is within 24u.
HELPER guessn angle_guess(floatn y, floatn x) {
  intn is_steep = y > x;
  floatn low = is_steep ? x : y, high = is_steep ? y : x;
  floatn shifted = at_most(low / high, 15.0f / 16) + FLOAT_ROUNDER / 16,
         c = shifted - FLOAT_ROUNDER / 16;
  floatn large = entry(guess_atan_hi, AS(uint, shifted)),
         small = entry(guess_atan_lo, AS(uint, shifted)), above = fused(-c, high, low);
  large = is_steep ? guess_right_angle[0] - large : large;
  small = is_steep ? guess_right_angle[1] - small : small;
  above = is_steep ? -above : above;
  guessn below = exact_step(c, low, high);
  floatn inverse = 1 / below.hi, t = above * inverse, z = t * t, cube = t * z, hi = large + t;
  floatn rest = fused(fused(-t, below.lo, fused(-t, below.hi, above)), inverse, small);
  return (guessn){hi, fused(cube, POLYNOMIAL(z, guess_atan_terms), rest) + (large - hi + t),
                  fused(ABS(cube), SPLAT(float, 0x1p-21f), hi * 0x1p-39f)};
}

BUILTIN floatn asin(floatn x) {
  floatn a = ABS(x);
  return times_sign(rounded(asin_estimate(wide(a), 1), accurate_asin, a), x);
}

BUILTIN floatn asinpi(floatn x) {
  floatn a = ABS(x);
  return times_sign(rounded_anywhere(asin_estimate(wide(a), M_1_PI), accurate_asinpi, a), x);
}

BUILTIN floatn acos(floatn x) { return rounded(acos_estimate(wide(x), 1), accurate_acos, x); }

BUILTIN floatn acospi(floatn x) {
  return rounded(acos_estimate(wide(x), M_1_PI), accurate_acospi, x);
}

BUILTIN floatn atan(floatn x) {
  floatn a = ABS(x), value;
  if (CAN_GUESS_BY_TABLE && settles(angle_guess(a, SPLAT(float, 1)), &value))
    return times_sign(value, x);
  return times_sign(rounded(atan_estimate(wide(a), 1), accurate_atan2, a, 1.0), x);
}

BUILTIN floatn atanpi(floatn x) {
  floatn a = ABS(x), value;
  if (CAN_GUESS_BY_TABLE &&
      settles(unless(a < 0x1p-80f, times(angle_guess(a, SPLAT(float, 1)), guess_radian)), a == 0,
              &value))
    return times_sign(value, x);
  return times_sign(rounded_anywhere(atan_estimate(wide(a), M_1_PI), accurate_atan2pi, a, 1.0), x);
}

// The same for an x of either sign. The limits keep the residuals and the inverse normal.
HELPER guessn atan2_guess(floatn a, floatn x) {
  floatn b = ABS(x), low = a > b ? b : a, high = a > b ? a : b;
  guessn guess = angle_guess(a, b);
  floatn start = 2 * guess_right_angle[0], hi = start - guess.hi;
  floatn lo = (start - hi - guess.hi) + (2 * guess_right_angle[1] - guess.lo);
  floatn error = guess.error + 0x1p-42f;
  guess.hi = has_minus(x) ? hi : guess.hi;
  guess.lo = has_minus(x) ? lo : guess.lo;
  guess.error = has_minus(x) ? error : guess.error;
  return unless(high > 0x1p40f, unless(AS(uint, low) - 1 < as_uint(0x1p-40f), guess));
}

BUILTIN floatn atan2(floatn y, floatn x) {
  floatn a = ABS(y), value;
  if (CAN_GUESS_BY_TABLE && settles(atan2_guess(a, x), &value))
    return times_sign(value, y);
  return times_sign(rounded_anywhere(atan2_estimate(a, x, 1), accurate_atan2, a, wide(x)), y);
}

BUILTIN floatn atan2pi(floatn y, floatn x) {
  floatn a = ABS(y), value;
  if (CAN_GUESS_BY_TABLE && settles(times(atan2_guess(a, x), guess_radian), &value))
    return times_sign(value, y);
  return times_sign(rounded_anywhere(atan2_estimate(a, x, M_1_PI), accurate_atan2pi, a, wide(x)),
                    y);
}
