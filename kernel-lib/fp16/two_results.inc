// The maths functions with a second result, for a private pointer.

IMPORTED halfn NAME(cos)(halfn x);
IMPORTED halfn NAME(lgamma)(halfn x);
IMPORTED halfn NAME(sin)(halfn x);

BUILTIN halfn NAME(sincos)(halfn x, private halfn *cosine) {
  *cosine = NAME(cos)(x);
  return NAME(sin)(x);
}

BUILTIN halfn NAME(fract)(halfn x, private halfn *whole) {
  const float below_one = 0x1.ffcp-1f;
  *whole = NAME(floor)(x);
  floatn wide = to_float(x);
  halfn fraction = rounded(at_most(wide - whole_below(wide), below_one));
  shortn bits = magnitude_bits(x);
  return choose(bits == (short)0 || bits == (short)HALF_INFINITY, from_bits(sign_bit(x)), fraction);
}

BUILTIN halfn NAME(modf)(halfn x, private halfn *whole) {
  *whole = NAME(trunc)(x);
  floatn wide = to_float(x), cut = round_whole(wide, TOWARD_ZERO);
  return odd(to_half(wide == cut ? 0 : ABS(wide - cut)), x);
}

BUILTIN halfn NAME(frexp)(halfn x, private intn *exponent) {
  floatn wide = to_float(x);
  intn field = AS(int, wide) >> 23 & 0xff;
  intn shift = field == 0 || field == 0xff ? 0 : field - 126;
  *exponent = shift;
  return rounded(AS(float, AS(uint, wide) - (AS(uint, shift) << 23)));
}

// The sign is 0 at zero and at the negative integers, as OpenCL C has it, and also for a NaN.
BUILTIN halfn NAME(lgamma_r)(halfn x, private intn *sign) {
  floatn wide = to_float(x), below = whole_below(wide);
  intn alternating = 1 - 2 * (AS(int, below + FLOAT_ROUNDER) & 1);
  *sign = wide > 0 ? 1 : below < wide ? alternating : 0;
  return NAME(lgamma)(x);
}

BUILTIN halfn NAME(remquo)(halfn x, halfn y, private intn *quotient) {
  halfn rest = NAME(remainder)(x, y);
  intn low_bits = CONVERT(int, AS(ulong, quotient_plus_rounder(x, y)) & 0x7f);
  low_bits = CONVERT(int, is_nan(rest)) != 0 ? 0 : low_bits;
  *quotient = CONVERT(int, sign_bit(x) ^ sign_bit(y)) != 0 ? -low_bits : low_bits;
  return rest;
}
