// Powers and roots.

// Its infinities and NaNs give just those that powr has.
HELPER pairn log_of_base(doublen x) {
  pairn value = long_log_of(reduce_for_log(x));
  return pair_of(with_log_limits(value.hi, x), value.lo);
}

// The error of a logarithm in `t` is one of the result, relative to that.
HELPER doublen power_from(pairn t, double (*accurate)(double, double), doublen x, doublen y) {
  VEC(octaves) exponent = reduce_any_for_exp(t);
  estimaten power = {exp_significand(exponent).value, any_exp_error};
  power.error += at_most(ABS(t.hi), 750.0) * exponent_log_error * power.value.hi;
  doublen value;
  if (scaled_settles(power, exponent, &value))
    return value;
  return settled(any_rounding_of(power, exponent), accurate, x, y);
}

// The low part counts only if y is far below the limit, or the logarithm is 0.
BUILTIN doublen powr(doublen x, doublen y) {
  pairn logarithm = log_of_base(x);
  pairn t =
      pair_of(logarithm.hi * y, multiply(logarithm, demicl_has_fma() ? y : within(y, 0x1p100)).lo);
  return power_from(t, hard_pow, x, y);
}

BUILTIN doublen pow(doublen x, doublen y) { return pow_from_powr(powr(ABS(x), y), x, y); }

BUILTIN doublen pown(doublen x, intn n) {
  return pown_from(powr(ABS(x), CONVERT(double, n)), x, n);
}

BUILTIN doublen rootn(doublen x, intn n) {
  doublen a = ABS(x), degree = CONVERT(double, n);
  return rootn_from(power_from(divide(log_of_base(a), pair_of(degree, 0)), hard_rootn, a, degree),
                    x, n);
}

// The one of three numbers that goes with a tiny, a moderate or a huge `a`.
HELPER doublen by_size(doublen a, double if_tiny, double if_huge) {
  return choose(a < 0x1p-300, SPLAT(double, if_tiny),
                choose(a > 0x1p300, SPLAT(double, if_huge), 1.0));
}

// One step of fourth order from a float within 2^-21, whose square is exact. Beyond the normal
// floats it is a NaN.
HELPER estimaten inverse_root(doublen a) {
  floatn x = narrow(a), rough = x < FLT_MIN ? NAN : rough_rsqrt(x);
  doublen y = wide(rough * (1.5f - 0.5f * rough * (x * rough))),
          e = residual(SPLAT(double, 1), a, y * y);
  doublen step = y * e * ((0.3125 * e + 0.375) * e + 0.5);
  return (estimaten){{y, step}, ABS(step) * inverse_root_error};
}

// A power of four changes no bit of the significand.
BUILTIN doublen rsqrt(doublen x) {
  doublen value;
  if (settles(inverse_root(x), &value))
    return value;
  doublen e, m = split(x, 1.0, &e), k = whole_below(0.5 * e), a = m * (1 + e - 2 * k);
  return with_rsqrt_limits(
      rounded(inverse_root(a), hard_rsqrt, a) * power_of_two(DOUBLE_ROUNDER - k), x);
}

// Two steps bring y within 2^-44 of a^(-1/3). One on the root has an exact residual.
BUILTIN doublen cbrt(doublen x) {
  doublen a = ABS(x) * by_size(ABS(x), 0x1p600, 0x1p-600), y = inverse_cube_root_guess(a);
  doublen e = 1 - a * y * (y * y);
  y += y * e * (e * (e * (14.0 / 81) + 2.0 / 9) + 1.0 / 3);
  e = 1 - a * y * (y * y);
  y += y * e * (e * (2.0 / 9) + 1.0 / 3);
  doublen z = y * y, root = a * z;
  pairn square = product(root, root);
  doublen step = (residual(a, square.hi, root) - square.lo * root) * (z * (1.0 / 3));
  root = settled(rounding_of((estimaten){{root, step}, root * cube_root_error}), hard_rootn, a, 3);
  return unless_extreme(times_sign(root * by_size(ABS(x), 0x1p-200, 0x1p200), x), x);
}

// Where the squares underflow, the error leaves no bit sure.
HELPER estimaten hypotenuse_of(doublen low, doublen high) {
  pairn square = product(high, high), total = exact_step(low, low, square.hi);
  pairn root = square_root(pair_of(total.hi, total.lo + square.lo));
  return (estimaten){root, root.hi * hypotenuse_error + at_most(high, 0x1p-490)};
}

// A subnormal result would be rounded twice.
BUILTIN doublen hypot(doublen x, doublen y) {
  doublen a = ABS(x), b = ABS(y), low = b < a ? b : a, high = b < a ? a : b, value;
  if (settles(hypotenuse_of(low, high), &value))
    return value;
  doublen scale = by_size(high, 0x1p700, 0x1p-600);
  VEC(verdict) rounding = rounding_of(hypotenuse_of(low * scale, high * scale));
  rounding.value *= by_size(high, 0x1p-700, 0x1p600);
  rounding = doubted_also(rounding, CONVERT(int, (high < DBL_MIN) & (low > 0)));
  return with_hypot_limits(settled(rounding, hard_hypot, a, b), x, y);
}
