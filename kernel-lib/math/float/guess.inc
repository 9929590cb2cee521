// A function's first try, in pairs of floats, which have twice the lanes of doubles. It gives up on
// about one input in a thousand and on the extremes of the range, and the estimate takes over.
// Every step counts on FMA. u stands for 2^-24.

// The exact value is within `error` of hi + lo, even after lo and `error` are added in float.
typedef struct {
  floatn hi, lo, error;
} guessn;

// Only a scalar's load from a table becomes a permutation, when host/compiler widens it. A vector's
// would go lane by lane.
#define CAN_GUESS_BY_TABLE (WIDTH == 1 && demicl_has_fma())

// An infinite error lets one comparison find every doubt. With AVX2, joining masks costs more.
HELPER guessn unless(intn is_unserved, guessn guess) {
  guess.error = is_unserved ? INFINITY : guess.error;
  return guess;
}

// Whether `value` is now the correctly rounded result in every lane. Where the result is known to
// be 0, the guess may be anything: zeros are too common to leave to the estimate.
HELPER bool settles(guessn guess, intn is_zero, private floatn *value) {
  floatn low = guess.hi + (guess.lo - guess.error), high = guess.hi + (guess.lo + guess.error);
  *value = is_zero ? 0 : low;
  return !IS_RARE(*value != (is_zero ? 0 : high));
}

HELPER bool settles(guessn guess, private floatn *value) { return settles(guess, 0, value); }

HELPER guessn exact_product(floatn a, floatn b) {
  floatn hi = a * b;
  return (guessn){hi, fused(a, b, -hi), 0};
}

// By a constant in two pieces.
HELPER guessn times(floatn x, constant float *factor) {
  guessn product = exact_product(x, SPLAT(float, factor[0]));
  product.lo = fused(x, SPLAT(float, factor[1]), product.lo);
  return product;
}

// The same of a guess, which may be off by a further 2^-42 of hi. Its `error` must have room for 3u
// of lo.
HELPER guessn times(guessn guess, constant float *factor) {
  guessn product = times(guess.hi, factor);
  return (guessn){product.hi, fused(guess.lo, SPLAT(float, factor[0]), product.lo),
                  fused(ABS(product.hi), SPLAT(float, 0x1p-41f), guess.error * factor[0])};
}

// a b + c, where c less the rounded result is exact.
HELPER guessn exact_step(floatn a, floatn b, floatn c) {
  floatn hi = fused(a, b, c);
  return (guessn){hi, fused(a, b, c - hi), 0};
}
