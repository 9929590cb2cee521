BUILTIN VEC(UNSIGNED) abs_diff(VEC(INTEGER) x, VEC(INTEGER) y) {
  VEC(INTEGER) high = (VEC(INTEGER))(x > y ? x : y), low = (VEC(INTEGER))(x > y ? y : x);
  return (VEC(UNSIGNED))(AS(UNSIGNED, high) - AS(UNSIGNED, low));
}

BUILTIN VEC(UNSIGNED) abs(VEC(INTEGER) x) {
  VEC(UNSIGNED) negative = (VEC(UNSIGNED))-AS(UNSIGNED, x);
  return x < SPLAT(INTEGER, 0) ? negative : AS(UNSIGNED, x);
}

BUILTIN VEC(INTEGER) hadd(VEC(INTEGER) x, VEC(INTEGER) y) {
  return (VEC(INTEGER))((x & y) + ((x ^ y) >> 1));
}

BUILTIN VEC(INTEGER) rhadd(VEC(INTEGER) x, VEC(INTEGER) y) {
  return (VEC(INTEGER))((x | y) - ((x ^ y) >> 1));
}

#if BITS < 64

// LLVM knows these forms, and has instructions for most.
HELPER VEC(INTEGER) JOIN(narrowed_to_, INTEGER)(VEC(WIDER) x) {
  x = (VEC(WIDER))__builtin_elementwise_max(x, SPLAT(WIDER, INTEGER_MIN));
  return CONVERT(INTEGER, __builtin_elementwise_min(x, SPLAT(WIDER, INTEGER_MAX)));
}

BUILTIN VEC(INTEGER) mul_hi(VEC(INTEGER) x, VEC(INTEGER) y) {
  return CONVERT(INTEGER, (CONVERT(WIDER, x) * CONVERT(WIDER, y)) >> BITS);
}

BUILTIN VEC(INTEGER) mad_sat(VEC(INTEGER) x, VEC(INTEGER) y, VEC(INTEGER) z) {
  return JOIN(narrowed_to_,
              INTEGER)((VEC(WIDER))(CONVERT(WIDER, x) * CONVERT(WIDER, y) + CONVERT(WIDER, z)));
}

BUILTIN VEC(WIDER) upsample(VEC(INTEGER) high, VEC(UNSIGNED) low) {
  return (VEC(WIDER))(CONVERT(WIDER, high) << BITS | CONVERT(WIDER, low));
}

#else

// All ones where it is negative.
HELPER VEC(ulong) sign_of(VEC(INTEGER) x) { return AS(ulong, INTEGER_MIN ? x >> 63 : x ^ x); }

// From products of halves, which vectors have. A negative factor counts 2^64 too much as unsigned.
BUILTIN VEC(INTEGER) mul_hi(VEC(INTEGER) x, VEC(INTEGER) y) {
  VEC(ulong) a = AS(ulong, x), b = AS(ulong, y), a_low = a & UINT_MAX, b_low = b & UINT_MAX;
  VEC(ulong) first = (a >> 32) * b_low + (a_low * b_low >> 32);
  VEC(ulong) second = a_low * (b >> 32) + (first & UINT_MAX);
  VEC(ulong) high = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
  return AS(INTEGER, high - (sign_of(x) & b) - (sign_of(y) & a));
}

BUILTIN VEC(INTEGER) mad_sat(VEC(INTEGER) x, VEC(INTEGER) y, VEC(INTEGER) z) {
  VEC(ulong) low = AS(ulong, x) * AS(ulong, y) + AS(ulong, z);
  VEC(ulong) high = AS(ulong, mul_hi(x, y)) + sign_of(z) - MASK(ulong, low < AS(ulong, z));
  VEC(ulong) bound = sign_of(AS(INTEGER, high)) ^ (ulong)INTEGER_MAX;
  return AS(INTEGER, high == sign_of(AS(INTEGER, low)) ? low : bound);
}

#endif

#if INTEGER_MIN == 0

BUILTIN VEC(INTEGER) add_sat(VEC(INTEGER) x, VEC(INTEGER) y) {
  return (VEC(INTEGER))(__builtin_elementwise_min(x, (VEC(INTEGER))~y) + y);
}

BUILTIN VEC(INTEGER) sub_sat(VEC(INTEGER) x, VEC(INTEGER) y) {
  return (VEC(INTEGER))(__builtin_elementwise_max(x, y) - y);
}

#elif BITS < 64

BUILTIN VEC(INTEGER) add_sat(VEC(INTEGER) x, VEC(INTEGER) y) {
  return JOIN(narrowed_to_, INTEGER)((VEC(WIDER))(CONVERT(WIDER, x) + CONVERT(WIDER, y)));
}

BUILTIN VEC(INTEGER) sub_sat(VEC(INTEGER) x, VEC(INTEGER) y) {
  return JOIN(narrowed_to_, INTEGER)((VEC(WIDER))(CONVERT(WIDER, x) - CONVERT(WIDER, y)));
}

#else

// Either overflows only on the side of x's sign.
BUILTIN VEC(long) add_sat(VEC(long) x, VEC(long) y) {
  VEC(long) sum = AS(long, AS(ulong, x) + AS(ulong, y)), bound = (x >> 63) ^ LONG_MAX;
  return ((sum ^ x) & (sum ^ y)) < 0 ? bound : sum;
}

BUILTIN VEC(long) sub_sat(VEC(long) x, VEC(long) y) {
  VEC(long) difference = AS(long, AS(ulong, x) - AS(ulong, y)), bound = (x >> 63) ^ LONG_MAX;
  return ((x ^ y) & (difference ^ x)) < 0 ? bound : difference;
}

#endif

BUILTIN VEC(INTEGER) mad_hi(VEC(INTEGER) x, VEC(INTEGER) y, VEC(INTEGER) z) {
  return CONVERT(INTEGER, AS(UNSIGNED, mul_hi(x, y)) + AS(UNSIGNED, z));
}

#if BITS == 32
// They use all 32 bits, which keeps an index's stride, and they wrap.
BUILTIN VEC(INTEGER) mul24(VEC(INTEGER) x, VEC(INTEGER) y) {
  return AS(INTEGER, AS(uint, x) * AS(uint, y));
}

BUILTIN VEC(INTEGER) mad24(VEC(INTEGER) x, VEC(INTEGER) y, VEC(INTEGER) z) {
  return AS(INTEGER, AS(uint, mul24(x, y)) + AS(uint, z));
}
#endif
