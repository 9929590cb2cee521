// Inverse trigonometric functions. The estimates are within 2^-40.

// The angle of (x, y), for two numbers without a sign. With c the sixteenth that is nearest to
// low / high, it is atan c + atan t, or a right angle less that. t^3 / 3 is within 24u.
HELPER guessn angle_guess(floatn y, floatn x, private floatn *error) {
  intn is_steep = y > x;
  floatn low = is_steep ? x : y, high = is_steep ? y : x;
  floatn shifted = at_most(low / high, 15.0f / 16) + FLOAT_ROUNDER / 16,
         c = shifted - FLOAT_ROUNDER / 16;
  floatn large = entry(guess_atan_hi, shifted), small = entry(guess_atan_lo, shifted),
         above = fused(-c, high, low);
  large = is_steep ? guess_right_angle[0] - large : large;
  small = is_steep ? guess_right_angle[1] - small : small;
  above = is_steep ? -above : above;
  guessn below = exact_step(c, low, high);
  floatn inverse = 1 / below.hi, t = above * inverse, z = t * t, cube = t * z, hi = large + t;
  floatn rest = fused(fused(-t, below.lo, fused(-t, below.hi, above)), inverse, small);
  *error = fused(ABS(cube), SPLAT(float, 0x1p-21f), hi * 0x1p-39f);
  return (guessn){hi, fused(cube, HORNER(z, guess_atan_terms), rest) + (large - hi + t)};
}

// arcsine_part, from a polynomial around the nearest thirtieth. The nodes are moved to where the
// slope is a float: Gal, "Computing elementary functions: a new approach for achieving high
// accuracy and good performance", 1986.
HELPER guessn arcsine_part_guess(floatn a) {
  guessn root = root_guess((guessn){fused(a, SPLAT(float, -0.5f), SPLAT(float, 0.5f)), -0.0f});
  floatn t = a > 0.5f ? root.hi : a, lost = a > 0.5f ? root.lo : 0;
  floatn row = fused(t, SPLAT(float, 30), SPLAT(float, FLOAT_ROUNDER));
  floatn r = t - entry(guess_asin_node, row), all = r + lost, slope = entry(guess_asin_last, row);
  guessn guess = plus_small(exact_step(slope, r, entry(guess_asin_pairs, row)),
                            fused(slope, lost, entry(guess_asin_pairs + 16, row)));
  return plus_small(guess, all * all, ROW_POLYNOMIAL(all, row, guess_asin_terms));
}

// So many right angles, and a multiple of that part.
HELPER endsn arc_guess(floatn right_angles, floatn multiple, floatn a, bool is_in_half_turns) {
  guessn part = arcsine_part_guess(a);
  part = is_in_half_turns ? times(part, guess_radian) : part;
  guessn guess = exact_step(multiple, part.hi,
                            right_angles * (is_in_half_turns ? 0.5f : guess_right_angle[0]));
  guess = is_in_half_turns ? guess
                           : plus_small(guess, right_angles, SPLAT(float, guess_right_angle[1]));
  return ends_of(plus_small(guess, multiple, part.lo));
}

HELPER endsn asin_guess(floatn a, bool is_in_half_turns) {
  return arc_guess(a > 0.5f ? 1.0f : SPLAT(float, 0), a > 0.5f ? -2.0f : SPLAT(float, 1), a,
                   is_in_half_turns);
}

HELPER endsn acos_guess(floatn x, bool is_in_half_turns) {
  floatn a = ABS(x), multiple = times_sign(a > 0.5f ? 2.0f : SPLAT(float, -1), x);
  floatn right_angles = a > 0.5f ? fused(multiple, SPLAT(float, -0.5f), SPLAT(float, 1)) : 1;
  return arc_guess(right_angles, multiple, a, is_in_half_turns);
}

BUILTIN floatn asin(floatn x) {
  floatn a = ABS(x), value;
  if (demicl_has_fma() && settles(asin_guess(a, false), &value))
    return times_sign(value, x);
  return times_sign(rounded(asin_estimate(wide(a), 1), accurate_asin, a), x);
}

BUILTIN floatn asinpi(floatn x) {
  floatn a = ABS(x), value;
  if (demicl_has_fma() && settles(unless(is_minute(a), asin_guess(a, true)), &value))
    return times_sign(value, x);
  return times_sign(rounded_anywhere(asin_estimate(wide(a), M_1_PI), accurate_asinpi, a), x);
}

BUILTIN floatn acos(floatn x) {
  floatn value;
  if (demicl_has_fma() && settles(acos_guess(x, false), &value))
    return value;
  return rounded(acos_estimate(wide(x), 1), accurate_acos, x);
}

BUILTIN floatn acospi(floatn x) {
  floatn value;
  if (demicl_has_fma() && settles(acos_guess(x, true), &value))
    return value;
  return rounded(acos_estimate(wide(x), M_1_PI), accurate_acospi, x);
}

BUILTIN floatn atan(floatn x) {
  floatn a = ABS(x), unused, value;
  if (demicl_has_fma() && settles(ends_of(angle_guess(a, SPLAT(float, 1), &unused), 10), &value))
    return times_sign(value, x);
  return times_sign(rounded(atan_estimate(wide(a), 1), accurate_atan2, a, 1.0), x);
}

BUILTIN floatn atanpi(floatn x) {
  floatn a = ABS(x), unused, value;
  if (demicl_has_fma() &&
      settles(unless(is_minute(a),
                     ends_of(times(angle_guess(a, SPLAT(float, 1), &unused), guess_radian), 10)),
              &value))
    return times_sign(value, x);
  return times_sign(rounded_anywhere(atan_estimate(wide(a), M_1_PI), accurate_atan2pi, a, 1.0), x);
}

// The same for an x of either sign. The limits keep the residuals and the inverse normal.
HELPER endsn atan2_guess(floatn a, floatn x, bool is_in_half_turns) {
  floatn b = ABS(x), low = a > b ? b : a, high = a > b ? a : b, error;
  guessn guess = angle_guess(a, b, &error);
  guessn rest = plus_small(ordered_sum(SPLAT(float, 2 * guess_right_angle[0]), -guess.hi),
                           2 * guess_right_angle[1] - guess.lo);
  guess.hi = has_minus(x) ? rest.hi : guess.hi;
  guess.lo = has_minus(x) ? rest.lo : guess.lo;
  error = has_minus(x) ? error + 0x1p-42f : error;
  if (is_in_half_turns) {
    guess = times(guess, guess_radian);
    error = fused(guess.hi, SPLAT(float, 0x1p-41f), error * guess_radian[0]);
  }
  return unless(high > 0x1p40f,
                unless(AS(uint, low) - 1 < as_uint(0x1p-40f), ends_within(guess, error)));
}

BUILTIN floatn atan2(floatn y, floatn x) {
  floatn a = ABS(y), value;
  if (demicl_has_fma() && settles(atan2_guess(a, x, false), &value))
    return times_sign(value, y);
  return times_sign(rounded_anywhere(atan2_estimate(a, x, 1), accurate_atan2, a, wide(x)), y);
}

BUILTIN floatn atan2pi(floatn y, floatn x) {
  floatn a = ABS(y), value;
  if (demicl_has_fma() && settles(atan2_guess(a, x, true), &value))
    return times_sign(value, y);
  return times_sign(rounded_anywhere(atan2_estimate(a, x, M_1_PI), accurate_atan2pi, a, wide(x)),
                    y);
}
