// One division gives a short quotient, or one too many. A longer one takes two, and one that is
// too long for them is shortened first.
#define LONGEST_QUOTIENT BY_TYPE(0x1p22, 0x1p25)

// a - q b, for such a quotient.
#if IS_FLOAT
HELPER floatn left_over(floatn a, floatn q, floatn b) {
  return demicl_has_fma() ? fused(-q, b, a) : narrow(wide(a) - wide(q) * wide(b));
}

#if WIDTH == 1
static RARE float shortened_float(float a, double b) { return (float)shortened(a, b); }
#endif
#define SHORTENED shortened_float
#else
HELPER doublen left_over(doublen a, doublen q, doublen b) {
  doublen upper = AS(double, AS(ulong, b) >> 27 << 27);
  return demicl_has_fma() ? fused(-q, b, a) : a - q * upper - q * (b - upper);
}
#define SHORTENED shortened
#endif

HELPER realn divide_once(realn a, realn b, private realn *quotient) {
  realn q = whole_part(a / b), r = left_over(a, q, b), fewer = q - 1, more = r + b;
  *quotient = r < 0 ? fewer : q;
  r = r < 0 ? more : r;
  return a < b ? a : r;
}

// a mod b, of numbers without a sign. `quotient` is right in its seven low bits.
HELPER realn divide_whole(realn a, realn b, private realn *quotient) {
  if (IS_RARE(a > b * LONGEST_QUOTIENT)) {
    realn shorter = divide_once(a, b * (LONGEST_QUOTIENT / 2), quotient);
    intn is_huge = CONVERT(int, (*quotient >= LONGEST_QUOTIENT) & (b != 0));
    a = settle(shorter, is_huge, SHORTENED, a, CONVERT(double, b));
  }
  return divide_once(a, b, quotient);
}
#undef SHORTENED

BUILTIN realn fmod(realn x, realn y) {
  realn q;
  return times_sign(divide_whole(ABS(x), ABS(y), &q), x);
}

BUILTIN realn remquo(realn x, realn y, private intn *quotient) {
  realn q, b = ABS(y), r = divide_whole(ABS(x), b, &q), less = r - b;
  intn count = CONVERT(int, r == r ? q : SPLAT(REAL, 0));
  intn is_up = CONVERT(int, r > -less) | (CONVERT(int, r == -less) & ((count & 1) != 0));
  count = (count + (is_up & 1)) & 127;
  *quotient = CONVERT(int, has_minus(times_sign(x, y))) ? -count : count;
  return times_sign(choose(is_up, less, r), x);
}

BUILTIN realn remainder(realn x, realn y) {
  intn quotient;
  return remquo(x, y, &quotient);
}
