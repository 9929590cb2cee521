#include "polynomial.inc"

// Clang 15 has no builtin for these on vectors, so they go by LLVM's names.
#define QUOTED(text) #text
#define WIDTH_PREFIX(width) "v" QUOTED(width)
#if WIDTH == 1
#define LANES_NAME ""
#else
#define LANES_NAME WIDTH_PREFIX(WIDTH)
#endif
#if IS_FLOAT
#define INTRINSIC(name) __asm(name "." LANES_NAME "f32")
#else
#define INTRINSIC(name) __asm(name "." LANES_NAME "f64")
#endif
__attribute__((overloadable, const)) realn root_of(realn x) INTRINSIC("llvm.sqrt");
// Only where demicl_has_fma.
__attribute__((overloadable, const)) realn fused(realn a, realn b, realn c) INTRINSIC("llvm.fma");

// host/compiler gives these their meaning. The first reads a constant table by the low four bits of
// `row`, with a permutation if the CPU has one.
__attribute__((overloadable, const)) realn entry(realn row, JOIN(REAL, 16) table)
    INTRINSIC("demicl.math.entry");
#if IS_FLOAT
// x 2^floor(k), rounded once. An infinite k gives 0 or infinity, even if x is a NaN. Only where
// demicl_has_scaling.
__attribute__((overloadable, const)) realn scaled_by(realn x, realn k)
    INTRINSIC("demicl.math.scale");
// Within 2^-11, for a positive normal number. The bits depend on the CPU.
__attribute__((overloadable, const)) realn rough_rsqrt(realn x) INTRINSIC("demicl.math.rsqrt");
#endif
#undef INTRINSIC
#undef LANES_NAME

// Unlike ?:, these take a comparison of any type.
HELPER realn choose(intn holds, realn chosen, realn otherwise) {
  return CONVERT(REAL_BITS, holds) != 0 ? chosen : otherwise;
}

#if WIDTH > 1
HELPER realn choose(longn holds, realn chosen, realn otherwise) {
  return choose(CONVERT(int, holds), chosen, otherwise);
}
#endif

// x, with its sign changed where `sign` has a minus.
HELPER realn times_sign(realn x, realn sign) {
  return AS(REAL, AS(REAL_BITS, x) ^ (AS(REAL_BITS, sign) & SIGN_BIT));
}

HELPER truthn has_minus(realn x) { return AS(REAL_BITS, x) >= SIGN_BIT; }

HELPER realn within(realn x, REAL limit) { return at_most(at_least(x, -limit), limit); }

// With a step and a rounding fewer than POLYNOMIAL, but in one chain.
HELPER realn horner(realn x, constant REAL *c, int count) {
  realn sum = c[count - 1];
#pragma clang loop unroll(full)
  for (int i = count - 2; i >= 0; i--)
    sum = mul_add(sum, x, c[i]);
  return sum;
}

#define HORNER(x, c) horner(x, c, LENGTH(c))

#if WIDTH == 1
// LLVM would not fold one load of it all.
HELPER JOIN(REAL, 16) whole_table(constant REAL *table) {
  JOIN(REAL, 16) entries = 0;
#pragma clang loop unroll(full)
  for (int i = 0; i < 16; i++)
    entries[i] = table[i];
  return entries;
}
#endif

HELPER realn entry(constant REAL *table, realn row) { return entry(row, whole_table(table)); }

HELPER realn entry(constant REAL *table, bitsn row) { return entry(table, AS(REAL, row)); }

// ---- Whole numbers ----

HELPER realn nearest_whole(realn x) {
  if (demicl_has_rounding())
    return __builtin_elementwise_roundeven(x);
  realn a = ABS(x), least_whole = BY_TYPE(0x1p23, 0x1p52), whole = a + least_whole - least_whole;
  return times_sign(a < least_whole ? whole : a, x);
}

HELPER realn whole_part(realn x) {
  if (demicl_has_rounding())
    return __builtin_elementwise_trunc(x);
  realn a = ABS(x), nearest = nearest_whole(a), below = nearest - 1;
  return times_sign(nearest > a ? below : nearest, x);
}

HELPER realn whole_below(realn x) {
  if (demicl_has_rounding())
    return __builtin_elementwise_floor(x);
  realn nearest = nearest_whole(x), below = nearest - 1;
  return nearest > x ? below : nearest;
}

// x less an even number, exactly, in [-1, 1]. An infinity becomes a NaN.
HELPER realn beyond_turns(realn x) {
  return mul_add(nearest_whole(x * (REAL)0.5), SPLAT(REAL, -2), x);
}

HELPER truthn is_whole(realn x) { return nearest_whole(x) == x; }

HELPER truthn is_odd(realn x) { return is_whole(x) & !is_whole(x * (REAL)0.5); }

// ---- Powers of two. `shifted` is a whole number k plus ROUNDER. ----

HELPER realn power_of_two(realn shifted) {
  return AS(REAL, (AS(REAL_BITS, shifted) + BIAS) << REAL_FRACTION_BITS);
}

// x 2^k, where k may have twice the range of an exponent.
HELPER realn times_power(realn x, realn shifted) {
  bitsn both = AS(REAL_BITS, shifted) + 2 * (REAL_BITS)BIAS, first = both >> 1;
  return x * AS(REAL, first << REAL_FRACTION_BITS) * AS(REAL, (both - first) << REAL_FRACTION_BITS);
}

// x (-1)^k
HELPER realn alternated(realn x, realn shifted) {
  return AS(REAL, AS(REAL_BITS, x) ^ AS(REAL_BITS, shifted) << (8 * sizeof(REAL) - 1));
}

// Writes a positive normal x as m 2^exponent, with m in [least, 2 least).
HELPER realn split_normal(realn x, REAL least, private realn *exponent) {
  bitsn moved = AS(REAL_BITS, x) + (BITS_OF(1) - BITS_OF(least));
  *exponent = AS(REAL, moved >> REAL_FRACTION_BITS | BITS_OF(ROUNDER)) - (ROUNDER + BIAS);
  return AS(REAL, (moved & FRACTION_MASK) + BITS_OF(least));
}

// The same for a subnormal x too.
HELPER realn split(realn x, REAL least, private realn *exponent) {
  realn raised = x * (REAL)0x1p64,
        m = split_normal(x < SMALLEST_NORMAL ? raised : x, least, exponent);
  realn lowered = *exponent - 64;
  *exponent = x < SMALLEST_NORMAL ? lowered : *exponent;
  return m;
}

// ---- Special values that both types share ----

// `value`, or where x is not positive and finite, what any logarithm gives for it.
HELPER realn with_log_limits(realn value, realn x) {
  realn below = x == 0 ? SPLAT(REAL, -INFINITY) : SPLAT(REAL, NAN);
  value = x < INFINITY ? value : x;
  return x > 0 ? value : below;
}

// The same for log1p, whose zeros keep their sign.
HELPER realn with_log1p_limits(realn value, realn x) {
  value = with_log_limits(value, 1 + x);
  return x == 0 ? x : value;
}

HELPER realn with_acosh_limits(realn value, realn x) {
  value = x < INFINITY ? value : x;
  return x >= 1 ? value : SPLAT(REAL, NAN);
}

// From the value at |x|.
HELPER realn with_atanh_limits(realn value, realn x) {
  realn beyond = ABS(x) == 1 ? SPLAT(REAL, INFINITY) : SPLAT(REAL, NAN);
  return times_sign(ABS(x) < 1 ? value : beyond, x);
}

// `value`, or x itself if that is 0, infinite or a NaN.
HELPER realn unless_extreme(realn value, realn x) {
  return ((x != 0) & (ABS(x) < INFINITY)) ? value : x;
}

HELPER realn with_rsqrt_limits(realn value, realn x) {
  realn extreme = AS(REAL, AS(REAL_BITS, x) ^ BITS_OF(INFINITY));
  value = x > 0 ? value : SPLAT(REAL, NAN);
  return ((x == 0) | (x == INFINITY)) ? extreme : value;
}

HELPER realn with_hypot_limits(realn value, realn x, realn y) {
  return ((ABS(x) == INFINITY) | (ABS(y) == INFINITY)) ? SPLAT(REAL, INFINITY) : value;
}

// These three start from powr(|x|, y), or for rootn from powr(|x|, 1 / n).
HELPER realn pow_from(realn magnitude, realn x, realn y) {
  realn value = is_odd(y) ? times_sign(magnitude, x) : magnitude;
  value = ((x < 0) & (x > -INFINITY) & !is_whole(y)) ? SPLAT(REAL, NAN) : value;
  return ((y == 0) | (x == 1) | ((x == -1) & (ABS(y) == INFINITY))) ? SPLAT(REAL, 1) : value;
}

// For a positive x, the two differ only where powr is a NaN.
HELPER realn pow_from_powr(realn magnitude, realn x, realn y) {
  realn marked = has_minus(x) ? NAN : magnitude;
  return any_lane(marked != marked) ? pow_from(magnitude, x, y) : magnitude;
}

HELPER realn pown_from(realn magnitude, realn x, intn n) {
  return choose(n == 0, SPLAT(REAL, 1), choose((n & 1) != 0, times_sign(magnitude, x), magnitude));
}

HELPER realn rootn_from(realn magnitude, realn x, intn n) {
  realn of_even = x < 0 ? SPLAT(REAL, NAN) : magnitude;
  return choose(n == 0, SPLAT(REAL, NAN), choose((n & 1) != 0, times_sign(magnitude, x), of_even));
}

// The sign of gamma(x), and 0 at its poles.
HELPER intn gamma_sign(realn x) {
  realn below = whole_below(x), sign = is_odd(below) ? SPLAT(REAL, -1) : SPLAT(REAL, 1);
  sign = below < x ? sign : SPLAT(REAL, 0);
  return CONVERT(int, x > 0 ? SPLAT(REAL, 1) : sign);
}

// ---- Rare inputs ----

// Replaces the rare lanes of `value` with what a scalar function gives for them.
HELPER realn settle(realn value, intn is_rare, REAL (*function)(REAL), realn x) {
  if (!IS_RARE(is_rare))
    return value;
#if WIDTH == 1
  return function(x);
#else
#pragma nounroll
  for (int i = 0; i < WIDTH; i++)
    if (is_rare[i])
      value[i] = function(x[i]);
  return value;
#endif
}

HELPER realn settle(realn value, intn is_rare, REAL (*function)(REAL, double), realn x, doublen y) {
  if (!IS_RARE(is_rare))
    return value;
#if WIDTH == 1
  return function(x, y);
#else
#pragma nounroll
  for (int i = 0; i < WIDTH; i++)
    if (is_rare[i])
      value[i] = function(x[i], y[i]);
  return value;
#endif
}
