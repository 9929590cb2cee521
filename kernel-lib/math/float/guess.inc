// A function's first try, in pairs of floats, which have twice the lanes of doubles. It gives up on
// about one input in a thousand and on the extremes of the range, and the estimate takes over.
// Every step counts on FMA. u stands for 2^-24.

typedef struct {
  floatn hi, lo;
} guessn;

// The rounded ends of an interval that holds the exact value.
typedef struct {
  floatn first, second;
} endsn;

// `error` must have room for the rounding of its sum with lo.
HELPER endsn ends_within(guessn guess, floatn error) {
  return (endsn){guess.hi + (guess.lo - error), guess.hi + (guess.lo + error)};
}

// For an error of so many u of lo, an even number. A lo that is far below an ulp may have any error
// that leaves it so. Unless a caller says why its number is enough, the sweep has shown that.
HELPER endsn ends_of(guessn guess, int units) {
  return (endsn){fused(guess.lo, SPLAT(float, 1 - 0x1p-24 * units), guess.hi),
                 fused(guess.lo, SPLAT(float, 1 + 0x1p-24 * units), guess.hi)};
}

HELPER endsn ends_of(guessn guess) { return ends_of(guess, 6); }

// A NaN lets one comparison find every doubt. With AVX2, joining masks costs more.
HELPER endsn unless(intn is_unserved, endsn ends) {
  return (endsn){ends.first, is_unserved ? AS(float, SPLAT(int, -1)) : ends.second};
}

// Where a low part would underflow, in a function that is linear near 0.
HELPER intn is_minute(floatn a) { return AS(uint, a) - 1 < as_uint(0x1p-80f); }

// Whether `value` is now the correctly rounded result in every lane. Where the result is known to
// be 0, the guess may be anything: zeros are too common to leave to the estimate.
HELPER bool settles(endsn ends, intn is_zero, private floatn *value) {
  *value = is_zero ? 0 : ends.first;
  return !IS_RARE(*value != (is_zero ? 0 : ends.second));
}

HELPER bool settles(endsn ends, private floatn *value) { return settles(ends, 0, value); }

HELPER guessn exact_product(floatn a, floatn b) {
  floatn hi = a * b;
  return (guessn){hi, fused(a, b, -hi)};
}

// a b + c, where c less the rounded result is exact.
HELPER guessn exact_step(floatn a, floatn b, floatn c) {
  floatn hi = fused(a, b, c);
  return (guessn){hi, fused(a, b, c - hi)};
}

// For an `a` that is 0, or has no smaller exponent than b.
HELPER guessn ordered_sum(floatn a, floatn b) {
  floatn hi = a + b;
  return (guessn){hi, a - hi + b};
}

HELPER guessn plus_small(guessn guess, floatn small) {
  return (guessn){guess.hi, guess.lo + small};
}

// a b goes to the low part.
HELPER guessn plus_small(guessn guess, floatn a, floatn b) {
  return (guessn){guess.hi, fused(a, b, guess.lo)};
}

// By a constant in two pieces.
HELPER guessn times(floatn x, constant float *factor) {
  return plus_small(exact_product(x, SPLAT(float, factor[0])), x, SPLAT(float, factor[1]));
}

// The same of a guess, which may be off by a further 3u of lo.
HELPER guessn times(guessn guess, constant float *factor) {
  return plus_small(times(guess.hi, factor), guess.lo, SPLAT(float, factor[0]));
}

// Of a number whose low part is within an ulp. The root of 0 has a NaN for its own.
HELPER guessn root_guess(guessn square) {
  floatn root = root_of(square.hi);
  return (guessn){root, (fused(-root, root, square.hi) + square.lo) / (root + root)};
}

// A polynomial whose coefficients are in one row of a table, a column each.
HELPER floatn row_polynomial(floatn r, floatn row, constant float *columns, int count) {
  floatn sum = entry(columns + 16L * (count - 1), row);
#pragma clang loop unroll(full)
  for (int i = count - 2; i >= 0; i--)
    sum = fused(sum, r, entry(columns + 16L * i, row));
  return sum;
}

#define ROW_POLYNOMIAL(r, row, columns) row_polynomial(r, row, columns, LENGTH(columns) / 16)
