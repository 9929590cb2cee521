// The common functions. Those that compute do so in float, where nothing overflows.

#if HAS_HALF_CONVERSION
HELPER shortn is_less(halfn x, halfn y) { return MASK(short, to_float(x) < to_float(y)); }
#else
// An integer in the order of the halves, the same for both zeros.
HELPER shortn rank(halfn x) { return (magnitude_bits(x) ^ sign_mask(x)) - sign_mask(x); }

HELPER shortn is_less(halfn x, halfn y) {
  return MASK(short, rank(x) < rank(y)) & ~MASK(short, either_is_nan(x, y));
}
#endif

IMPORTED halfn NAME(fmax)(halfn x, halfn y);
IMPORTED halfn NAME(fmin)(halfn x, halfn y);
IMPORTED floatn NAME(smoothstep)(floatn edge0, floatn edge1, floatn x);

BUILTIN halfn NAME(min)(halfn x, halfn y) { return choose(is_less(y, x), y, x); }

BUILTIN halfn NAME(max)(halfn x, halfn y) { return choose(is_less(x, y), y, x); }

BUILTIN halfn NAME(clamp)(halfn x, halfn low, halfn high) {
  return NAME(fmin)(NAME(fmax)(x, low), high);
}

// As for float. The product of two halves is exact, so fusing it changes nothing.
BUILTIN halfn NAME(mix)(halfn x, halfn y, halfn a) {
  floatn weight = to_float(a);
  return rounded(mul_add(to_float(y), weight, to_float(x) * (1 - weight)));
}

BUILTIN halfn NAME(step)(halfn edge, halfn x) {
  return from_bits(~is_less(x, edge) & (short)HALF_ONE);
}

BUILTIN halfn NAME(smoothstep)(halfn edge0, halfn edge1, halfn x) {
  // Fixed edges let the compiler drop the guard against overflow.
  floatn start = to_float(edge0), t = (to_float(x) - start) / (to_float(edge1) - start);
  return to_half(NAME(smoothstep)(SPLAT(float, 0), SPLAT(float, 1), t));
}

BUILTIN halfn NAME(sign)(halfn x) {
  halfn sign = choose(magnitude_bits(x) == (short)0, x, from_bits(sign_bit(x) | (short)HALF_ONE));
  return choose(is_nan(x), from_bits(SPLAT(short, 0)), sign);
}

BUILTIN halfn NAME(degrees)(halfn x) { return rounded(to_float(x) * (float)(180 / M_PI)); }

BUILTIN halfn NAME(radians)(halfn x) { return rounded(to_float(x) * (float)(M_PI / 180)); }

#define ELEMENT half
#include "common/scalar_arguments.inc"
#undef ELEMENT
