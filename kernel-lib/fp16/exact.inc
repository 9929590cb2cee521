// The maths functions that are exact in float or double, and so round once at most.

BUILTIN halfn NAME(fabs)(halfn x) {
#if __clang_major__ > 15
  return magnitude(x);
#else
  // This code generator would make a mask into fabs, and do that lane by lane in float.
  shortn bits = AS(short, x), negated = bits ^ (short)HALF_SIGN;
  return from_bits(__builtin_elementwise_max(bits, negated));
#endif
}

BUILTIN halfn NAME(copysign)(halfn x, halfn y) {
  return from_bits(magnitude_bits(x) | sign_bit(y));
}

BUILTIN halfn NAME(nan)(ushortn code) {
  return from_bits((AS(short, code) & (short)(HALF_QUIET - 1)) | (short)HALF_NAN);
}

// Of x and y, the one of larger magnitude among the numbers with this sign, or else `otherwise`.
// The offset puts those numbers at the top of the shorts, and wraps their NaNs round to the bottom.
HELPER halfn outermost(halfn x, halfn y, ushort sign, halfn otherwise) {
  const ushort offset = sign + (HALF_MAGNITUDE - HALF_INFINITY);
  shortn a = AS(short, CONVERT(ushort, AS(ushort, x) + offset));
  shortn b = AS(short, CONVERT(ushort, AS(ushort, y) + offset)), larger = a > b ? a : b;
  return choose(larger >= (short)(HALF_MAGNITUDE - HALF_INFINITY),
                AS(half, CONVERT(ushort, AS(ushort, larger) - offset)), otherwise);
}

// As shorts, the negative numbers come first, from -0 outward. As ushorts, the positive ones do.
BUILTIN halfn NAME(fmax)(halfn x, halfn y) {
  return outermost(x, y, 0, choose(AS(short, y) < AS(short, x), y, x));
}

BUILTIN halfn NAME(fmin)(halfn x, halfn y) {
  return outermost(x, y, HALF_SIGN, choose(AS(ushort, y) < AS(ushort, x), y, x));
}

// Odd numbers in the order of magnitude, up to the largest short for infinity. A NaN wraps round.
HELPER shortn magnitude_rank(halfn x) {
  return AS(short,
            CONVERT(ushort, AS(ushort, x) * (ushort)2 + (ushort)(SHRT_MAX - 2 * HALF_INFINITY)));
}

// The sign of x settles a tie.
BUILTIN halfn NAME(maxmag)(halfn x, halfn y) {
  return choose(magnitude_rank(y) > (shortn)(magnitude_rank(x) + sign_mask(x)), y, x);
}

BUILTIN halfn NAME(minmag)(halfn x, halfn y) {
  return choose(magnitude_bits(y) > (shortn)(magnitude_bits(x) + sign_mask(x)), x, y);
}

BUILTIN halfn NAME(nextafter)(halfn x, halfn y) {
  // The target, as seen from the side of x: negative if it lies across zero.
  shortn from = magnitude_bits(x), to = AS(short, y) ^ sign_bit(x);
  shortn step = MASK(short, to < from) - MASK(short, to > from);
  halfn next = AS(half, CONVERT(ushort, AS(ushort, x) + AS(ushort, step)));
  shortn smallest = magnitude_bits(y) < (short)1 ? magnitude_bits(y) : SPLAT(short, 1);
  next = choose(from == (short)0, from_bits(sign_bit(y) | smallest), next);
  return choose(either_is_nan(x, y), from_bits(SPLAT(short, HALF_NAN)), next);
}

BUILTIN halfn NAME(fdim)(halfn x, halfn y) {
  floatn a = to_float(x), b = to_float(y);
  return rounded_magnitude(a <= b ? 0 : a - b);
}

// The product is exact in float. The sum is rounded to odd, after which narrowing it equals
// rounding once (Boldo and Melquiond, "When double rounding is odd", 2004).
BUILTIN halfn NAME(fma)(halfn x, halfn y, halfn z) {
  floatn a = to_float(x), b = to_float(y), c = to_float(z), sum = mul_add(a, b, c);
  // Taking the larger term off the sum is exact, and shows the error. The other difference has the
  // same sign, or is zero.
  floatn outward = (mul_add(a, b, c - sum) + (c + mul_add(a, b, -sum))) * sum;
  intn bits = AS(int, sum) + MASK(int, outward < 0);
  return rounded(AS(float, bits | (MASK(int, ABS(outward) > 0) & 1)));
}

BUILTIN halfn NAME(mad)(halfn x, halfn y, halfn z) {
  return rounded(mul_add(to_float(x), to_float(y), to_float(z)));
}

BUILTIN halfn NAME(ldexp)(halfn x, intn n) {
  intn bounded = n > 64 ? 64 : n < -64 ? -64 : n;
  return rounded(to_float(x) * AS(float, (bounded + 127) << 23));
}

BUILTIN intn NAME(ilogb)(halfn x) {
  intn bits = AS(int, to_float(magnitude(x))), exponent = (bits >> 23) - 127;
  _Static_assert(FP_ILOGBNAN == INT_MAX, "a NaN and infinity share their result");
  return bits == 0 ? FP_ILOGB0 : bits >= (int)FLOAT_INFINITY ? INT_MAX : exponent;
}

BUILTIN halfn NAME(logb)(halfn x) {
  floatn a = to_float(magnitude(x)), exponent = CONVERT(float, (AS(int, a) >> 23) - 127);
  return rounded(a == 0 ? -INFINITY : a < INFINITY ? exponent : a);
}

BUILTIN halfn NAME(remainder)(halfn x, halfn y) {
  return odd(to_half(CONVERT(float, nearest_remainder(x, y))), x);
}

BUILTIN halfn NAME(fmod)(halfn x, halfn y) {
  floatn nearest = CONVERT(float, nearest_remainder(x, y));
  return odd(to_half(nearest < 0 ? nearest + to_float(magnitude(y)) : nearest), x);
}

#if WIDTH > 1
BUILTIN halfn NAME(fmax)(halfn x, half y) { return NAME(fmax)(x, SPLAT(half, y)); }

BUILTIN halfn NAME(fmin)(halfn x, half y) { return NAME(fmin)(x, SPLAT(half, y)); }

BUILTIN halfn NAME(ldexp)(halfn x, int n) { return NAME(ldexp)(x, SPLAT(int, n)); }
#endif
