// Steps that the estimates of the float functions take in double, and the short functions in float.
// TERMS names the polynomials of the one or the other.

// For f in [-1/2, 1/2].
HELPER realn sinpi_estimate(realn f) { return f * POLYNOMIAL(f * f, TERMS(sinpi)); }

// x less a whole number k, exactly, in [-1/2, 1/2]. `shifted` is FLOAT_ROUNDER plus a number with
// the parity of k. An infinity becomes a NaN.
HELPER floatn beyond_whole(floatn x, private floatn *shifted) {
  x = beyond_turns(x);
  *shifted = x + FLOAT_ROUNDER;
  return x - (*shifted - FLOAT_ROUNDER);
}

// Its zeros have no sign.
HELPER realn any_sinpi_estimate(floatn x) {
  floatn shifted, f = beyond_whole(x, &shifted);
  return sinpi_estimate(CONVERT(REAL, alternated(f, shifted) + 0));
}

// asin(a) up to 1/2, and above it asin(sqrt((1 - a) / 2)), which is half of acos(a).
HELPER realn arcsine_part(realn a) {
  realn square = a * a, far = mul_add(a, SPLAT(REAL, -0.5), SPLAT(REAL, 0.5));
  realn root = root_of(far), z = far < square ? far : square;
  return (a > (REAL)0.5 ? root : a) * POLYNOMIAL(z, TERMS(asin));
}

// `unit` is the result for one radian, here and below.
HELPER realn asin_estimate(realn a, double unit) {
  realn part = arcsine_part(a), near = part * (REAL)unit;
  realn far = mul_add(part, SPLAT(REAL, -2 * unit), SPLAT(REAL, M_PI_2 * unit));
  return a > (REAL)0.5 ? far : near;
}

HELPER realn acos_estimate(realn x, double unit) {
  realn part = times_sign(arcsine_part(ABS(x)), x);
  realn end = x < 0 ? SPLAT(REAL, M_PI * unit) : SPLAT(REAL, 0);
  realn near = mul_add(part, SPLAT(REAL, -unit), SPLAT(REAL, M_PI_2 * unit));
  realn far = mul_add(part, SPLAT(REAL, 2 * unit), end);
  return ABS(x) > (REAL)0.5 ? far : near;
}

// The angle of (x, a), for an `a` without a sign.
HELPER realn atan2_estimate(floatn a, floatn x, double unit) {
  floatn b = ABS(x), low = b < a ? b : a, high = b < a ? a : b;
  // Two infinities count as equal numbers, and 0 / 0 as 0.
  intn are_infinite = (a == INFINITY) & (b == INFINITY);
  low = are_infinite ? SPLAT(float, 1) : low;
  high = (are_infinite | (high == 0)) ? SPLAT(float, 1) : high;
  floatn right_angles = has_minus(x) ? SPLAT(float, 2) : SPLAT(float, 0);
  low = times_sign(b < a ? -low : low, x);
  right_angles = b < a ? SPLAT(float, 1) : right_angles;
  realn t = CONVERT(REAL, low) / CONVERT(REAL, high);
  return mul_add(t * (REAL)unit, POLYNOMIAL(t * t, TERMS(atan)),
                 CONVERT(REAL, right_angles) * (REAL)(M_PI_2 * unit));
}

HELPER realn atan_estimate(realn a, double unit) {
  realn inverse = -1 / a, t = a > 1 ? inverse : a;
  realn start = a > 1 ? SPLAT(REAL, M_PI_2 * unit) : SPLAT(REAL, 0);
  return mul_add(t * (REAL)unit, POLYNOMIAL(t * t, TERMS(atan)), start);
}
