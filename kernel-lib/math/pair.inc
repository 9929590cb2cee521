// A number as the sum of two doubles: Dekker, "A floating-point technique for extending the
// available precision", 1971. Unless FUSES_FREELY, only exact steps are fused, so the bits are the
// same without FMA.
typedef struct {
  doublen hi, lo;
} pairn;

#define PAIR(array) ((pairn){(array)[0], (array)[1]})

HELPER pairn pair_of(doublen hi, doublen lo) { return (pairn){hi, lo}; }

HELPER doublen value_of(pairn x) { return x.hi + x.lo; }

HELPER pairn negated(pairn x) { return pair_of(-x.hi, -x.lo); }

// By a power of two, with any sign.
HELPER pairn scaled(pairn x, doublen power) { return pair_of(x.hi * power, x.lo * power); }

HELPER pairn choose(intn holds, pairn chosen, pairn otherwise) {
  return pair_of(choose(holds, chosen.hi, otherwise.hi), choose(holds, chosen.lo, otherwise.lo));
}

#if WIDTH > 1
HELPER pairn choose(longn holds, pairn chosen, pairn otherwise) {
  return choose(CONVERT(int, holds), chosen, otherwise);
}
#endif

// ---- Exact operations on doubles ----

// a b + c, where the product is exact, so that fusing changes nothing.
HELPER doublen exact_mul_add(doublen a, doublen b, doublen c) { return mul_add(a, b, c); }

// For an `a` that is 0, or has no smaller exponent than b.
HELPER pairn ordered_sum(doublen a, doublen b) {
  doublen hi = a + b;
  return pair_of(hi, a - hi + b);
}

HELPER pairn sum(doublen a, doublen b) {
  doublen hi = a + b, of_b = hi - a;
  return pair_of(hi, (a - (hi - of_b)) + (b - of_b));
}

// Rounded to 26 bits, which leaves a rest of 26 bits too.
HELPER doublen upper_half(doublen x) { return AS(double, (AS(ulong, x) + (1 << 26)) >> 27 << 27); }

// Exact unless it is below 2^-969.
HELPER pairn product(doublen a, doublen b) {
  doublen hi = a * b;
  if (demicl_has_fma())
    return pair_of(hi, fused(a, b, -hi));
  doublen a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1;
  return pair_of(hi, a1 * b1 - hi + a1 * b2 + a2 * b1 + a2 * b2);
}

// c - a b, rounded once, where a b is within a factor of two of c.
HELPER doublen residual(doublen c, doublen a, doublen b) {
  if (demicl_has_fma())
    return fused(-a, b, c);
  pairn p = product(a, b);
  return c - p.hi - p.lo;
}

// The neighbour of an inexact sum whose last bit is odd. It rounds to fewer bits as the sum does.
HELPER doublen rounded_to_odd(pairn x) {
  ulongn bits = AS(ulong, x.hi), toward_zero = bits - ((bits ^ AS(ulong, x.lo)) >> 63);
  return ((x.lo < 0) | (x.lo > 0)) ? AS(double, toward_zero | 1) : x.hi;
}

// ---- Operations on pairs. Each loses the square of lo / hi, and may leave a lo of some ulps. ----

HELPER pairn normalised(pairn x) { return ordered_sum(x.hi, x.lo); }

HELPER pairn add(pairn a, pairn b) {
  pairn s = sum(a.hi, b.hi);
  return pair_of(s.hi, s.lo + (a.lo + b.lo));
}

HELPER pairn add(pairn a, doublen b) {
  pairn s = sum(a.hi, b);
  return pair_of(s.hi, s.lo + a.lo);
}

HELPER pairn ordered_add(pairn a, pairn b) {
  pairn s = ordered_sum(a.hi, b.hi);
  return pair_of(s.hi, s.lo + a.lo + b.lo);
}

HELPER pairn ordered_add(doublen a, pairn b) {
  pairn s = ordered_sum(a, b.hi);
  return pair_of(s.hi, s.lo + b.lo);
}

// a b + c, where c less the rounded result is exact, as it is if c is 0 or twice as large.
HELPER pairn exact_step(doublen a, doublen b, doublen c) {
  if (!MAY_FUSE || !demicl_has_fma())
    return ordered_add(c, product(a, b));
  doublen hi = fused(a, b, c);
  return pair_of(hi, fused(a, b, c - hi));
}

HELPER pairn exact_step(pairn a, pairn b, pairn c) {
  pairn step = exact_step(a.hi, b.hi, c.hi);
  return pair_of(step.hi, a.hi * b.lo + (a.lo * b.hi + (step.lo + c.lo)));
}

HELPER pairn multiply(pairn a, pairn b) {
  pairn p = product(a.hi, b.hi);
  return pair_of(p.hi, p.lo + a.hi * b.lo + a.lo * b.hi);
}

HELPER pairn multiply(pairn a, doublen b) {
  pairn p = product(a.hi, b);
  return pair_of(p.hi, p.lo + a.lo * b);
}

HELPER pairn square(pairn a) {
  pairn p = product(a.hi, a.hi);
  return pair_of(p.hi, p.lo + (a.hi + a.hi) * a.lo);
}

HELPER pairn divide(pairn a, pairn b) {
  doublen inverse = 1 / b.hi, q = a.hi * inverse;
  return pair_of(q, (residual(a.hi, q, b.hi) + (a.lo - q * b.lo)) * inverse);
}

// Of a number that is 0, or above 2^-900.
HELPER pairn square_root(pairn a) {
  doublen r = root_of(a.hi);
  return pair_of(r, (residual(a.hi, r, r) + a.lo) / at_least(r + r, 0x1p-500));
}

// ---- Polynomials that are fused only under FUSES_FREELY ----

// Unfused, the even and the odd terms are two chains that run side by side.
HELPER doublen series(doublen x, constant double *c, int count) {
  if (MAY_FUSE)
    return horner(x, c, count);
  doublen z = x * x, first = c[count - 1], second = c[count - 2];
#pragma clang loop unroll(full)
  for (int i = count - 3; i >= 1; i -= 2)
    first = first * z + c[i];
#pragma clang loop unroll(full)
  for (int i = count - 4; i >= 1; i -= 2)
    second = second * z + c[i];
  // The leading term comes last, so that only one rounding is of its size.
  return (count % 2 ? first * z + second * x : second * z + first * x) + c[0];
}

#define SERIES(x, c) series(x, c, LENGTH(c))

// For a polynomial whose leading terms are pairs, each larger than the sum of the later ones.
HELPER pairn pair_series(pairn x, constant double *pairs, int pair_count, doublen rest) {
  pairn value = ordered_sum(SPLAT(double, pairs[2 * pair_count - 2]), x.hi * rest);
  value.lo += pairs[2 * pair_count - 1] + x.lo * rest;
#pragma clang loop unroll(full)
  for (int i = pair_count - 2; i >= 0; i--)
    value = ordered_add(PAIR(pairs + 2L * i), multiply(value, x));
  return value;
}

#define PAIR_SERIES(x, name)                                                                       \
  pair_series(x, name##_pairs, LENGTH(name##_pairs) / 2, SERIES((x).hi, name##_terms))
