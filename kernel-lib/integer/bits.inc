// LLVM's integers have no sign, so each size is declared once, with the type that comes first.
#if INTEGER_MIN
#if WIDTH == 1
#define INTRINSIC(name) __asm("llvm." name "." SCALAR_NAME(BITS))
#else
#define INTRINSIC(name) __asm("llvm." name "." TYPE_NAME(WIDTH, BITS))
#endif
IMPORTED VEC(SIGNED) leading_zeros(VEC(SIGNED) x, bool zero_is_poison) INTRINSIC("ctlz");
IMPORTED VEC(SIGNED) trailing_zeros(VEC(SIGNED) x, bool zero_is_poison) INTRINSIC("cttz");
IMPORTED VEC(SIGNED) ones(VEC(SIGNED) x) INTRINSIC("ctpop");
#undef INTRINSIC
#endif

BUILTIN VEC(INTEGER) clz(VEC(INTEGER) x) {
  return AS(INTEGER, leading_zeros(AS(SIGNED, x), false));
}

BUILTIN VEC(INTEGER) ctz(VEC(INTEGER) x) {
  return AS(INTEGER, trailing_zeros(AS(SIGNED, x), false));
}

BUILTIN VEC(INTEGER) popcount(VEC(INTEGER) x) { return AS(INTEGER, ones(AS(SIGNED, x))); }

BUILTIN VEC(INTEGER) rotate(VEC(INTEGER) x, VEC(INTEGER) count) {
  const UNSIGNED last = BITS - 1;
  VEC(UNSIGNED) bits = AS(UNSIGNED, x), left = AS(UNSIGNED, count);
  return CONVERT(INTEGER, bits << (left & last) | bits >> (-left & last));
}
