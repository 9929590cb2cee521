HELPER floatn to_float(halfn x) { return widen(AS(ushort, x)); }

HELPER doublen to_double(halfn x) { return CONVERT(double, to_float(x)); }

HELPER halfn to_half(floatn x) { return AS(half, narrow(x, TO_NEAREST_EVEN)); }

HELPER ushortn rotated(ushortn x, ushort by) { return x << by | x >> (ushort)(16 - by); }

HELPER shortn magnitude_bits(halfn x) {
#if __clang_major__ > 15
  // LLVM would make the mask into fabs, and do that in float, which quiets a signalling NaN. A full
  // turn in two steps hides where the bits come from, until the code generator removes it.
  return AS(short, rotated(rotated(AS(ushort, x), 3), 13)) & (short)HALF_MAGNITUDE;
#else
  return AS(short, x) & (short)HALF_MAGNITUDE;
#endif
}

HELPER shortn sign_bit(halfn x) { return AS(short, x) & (short)HALF_SIGN; }

// -1 with a minus sign, and otherwise 0.
HELPER shortn sign_mask(halfn x) { return AS(short, x) >> (short)15; }

HELPER halfn from_bits(shortn bits) { return AS(half, bits); }

HELPER halfn magnitude(halfn x) { return from_bits(magnitude_bits(x)); }

// Chooses in integers, because LLVM would choose between halves through float. `mask` is a
// comparison of shorts, or a MASK(short, ...) of any other.
HELPER halfn choose(shortn mask, halfn chosen, halfn otherwise) {
  return from_bits(mask != (short)0 ? AS(short, chosen) : AS(short, otherwise));
}

HELPER shortn is_nan(halfn x) { return magnitude_bits(x) > (short)HALF_INFINITY; }

HELPER shortn either_is_nan(halfn x, halfn y) {
  shortn a = magnitude_bits(x), b = magnitude_bits(y);
  return is_nan(from_bits(a > b ? a : b));
}

// Which NaN comes out of arithmetic depends on the order of operands, which is the compiler's
// choice. One NaN for all keeps the bits the same in every width and variant.
HELPER halfn with_one_nan(halfn x) {
  return choose(is_nan(x), from_bits(SPLAT(short, HALF_NAN)), x);
}

HELPER halfn rounded(floatn x) { return to_half(x == x ? x : __builtin_nanf("")); }

// The same in fewer steps, for a number without a minus sign: every other NaN has larger bits.
HELPER halfn rounded_magnitude(floatn x) {
  return AS(half, CONVERT(ushort, __builtin_elementwise_min(AS(ushort, to_half(x)),
                                                            SPLAT(ushort, HALF_NAN))));
}

HELPER halfn rounded(doublen x) { return with_one_nan(AS(half, narrow(x, TO_NEAREST_EVEN))); }

// The value of an odd function at x, from its value at |x|.
HELPER halfn odd(halfn value, halfn x) {
  return with_one_nan(from_bits(AS(short, value) ^ sign_bit(x)));
}

// Replaces the value at one input, whose exact result is too near a midpoint for float to tell the
// side. The exhaustive test prints both numbers for any input that needs this.
HELPER halfn hard_case(halfn value, halfn x, ushort input, ushort result) {
  return choose(AS(short, x) == (short)input, from_bits(SPLAT(short, (short)result)), value);
}

HELPER floatn with_sign_of(floatn value, floatn x) {
  return AS(float, (AS(uint, value) & FLOAT_MAGNITUDE) | (AS(uint, x) & ~FLOAT_MAGNITUDE));
}

// Adding one of these rounds to a whole number, which then fills the low bits of the sum.
#define FLOAT_ROUNDER 0x1.8p23f
#define DOUBLE_ROUNDER 0x1.8p52

#if HAS_HALF_CONVERSION
// Every such CPU rounds to a whole number in one instruction too.
HELPER floatn round_whole(floatn x, enum rounding rounding) {
  return rounding == TO_NEAREST_EVEN   ? __builtin_elementwise_roundeven(x)
         : rounding == TOWARD_NEGATIVE ? __builtin_elementwise_floor(x)
         : rounding == TOWARD_POSITIVE ? __builtin_elementwise_ceil(x)
                                       : __builtin_elementwise_trunc(x);
}
#else
// For the values of halves, all far below FLOAT_ROUNDER. It may lose the sign of zero.
HELPER floatn round_whole(floatn x, enum rounding rounding) {
  floatn from = rounding == TOWARD_ZERO ? ABS(x) : rounding == TOWARD_POSITIVE ? -x : x;
  floatn nearest = from + FLOAT_ROUNDER - FLOAT_ROUNDER;
  floatn below = nearest - (nearest > from ? SPLAT(float, 1) : SPLAT(float, 0));
  return rounding == TO_NEAREST_EVEN ? nearest
         : rounding == TOWARD_NEGATIVE ? below
         : rounding == TOWARD_POSITIVE ? -below
                                       : with_sign_of(below, x);
}
#endif

HELPER floatn nearest_whole(floatn x) { return round_whole(x, TO_NEAREST_EVEN); }

HELPER floatn whole_below(floatn x) { return round_whole(x, TOWARD_NEGATIVE); }

#define REAL_BODY "fp16/real.inc"
#include "each_real.h"
#undef REAL_BODY
