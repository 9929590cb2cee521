#if WIDTH == 1
HELPER bool any_lane(int holds) { return holds; }
#else
HELPER bool any_lane(intn holds) { return __builtin_reduce_or(holds); }

HELPER bool any_lane(longn holds) { return __builtin_reduce_or(holds); }
#endif

HELPER doublen wide(floatn x) { return CONVERT(double, x); }

HELPER floatn narrow(doublen x) { return CONVERT(float, x); }

HELPER intn is_not_positive_normal(floatn x) {
  return AS(uint, x) - as_uint(FLT_MIN) >= as_uint(INFINITY) - as_uint(FLT_MIN);
}

#define REAL_BODY "math/real.inc"
#include "each_real.h"
#undef REAL_BODY

#include "math/pair.inc"

// Within 3.5%, for a normal number without a sign. The product is a third of its bits.
HELPER doublen inverse_cube_root_guess(doublen a) {
  return AS(double, 0x553ef0ff289dd796 - (AS(ulong, a) >> 32) * 0x55555555);
}

HELPER floatn inverse_cube_root_guess(floatn a) {
  return AS(float, 0x54a2329d - CONVERT(int, CONVERT(float, AS(int, a)) * (1.0f / 3)));
}
