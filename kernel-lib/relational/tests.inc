// A scalar test gives an int, 1 or 0, and a vector one -1 or 0 in its own size, as operators do.
#if WIDTH == 1
#define TRUTH int
#else
#define TRUTH VEC(SIGNED_OF(REAL))
#endif

BUILTIN TRUTH isequal(VEC(REAL) x, VEC(REAL) y) { return x == y; }

BUILTIN TRUTH isnotequal(VEC(REAL) x, VEC(REAL) y) { return x != y; }

BUILTIN TRUTH isgreater(VEC(REAL) x, VEC(REAL) y) { return x > y; }

BUILTIN TRUTH isgreaterequal(VEC(REAL) x, VEC(REAL) y) { return x >= y; }

BUILTIN TRUTH isless(VEC(REAL) x, VEC(REAL) y) { return x < y; }

BUILTIN TRUTH islessequal(VEC(REAL) x, VEC(REAL) y) { return x <= y; }

BUILTIN TRUTH islessgreater(VEC(REAL) x, VEC(REAL) y) { return (x < y) | (x > y); }

BUILTIN TRUTH isordered(VEC(REAL) x, VEC(REAL) y) { return (x == x) & (y == y); }

BUILTIN TRUTH isunordered(VEC(REAL) x, VEC(REAL) y) { return (x != x) | (y != y); }

// Tests of the bits still work in a kernel that is built for finite maths.
HELPER VEC(SIGNED_OF(REAL)) magnitude(VEC(REAL) x) {
  return AS(SIGNED_OF(REAL), x) & MAX_OF(SIGNED_OF(REAL));
}

BUILTIN TRUTH isnan(VEC(REAL) x) { return magnitude(x) > magnitude((REAL)INFINITY); }

BUILTIN TRUTH isinf(VEC(REAL) x) { return magnitude(x) == magnitude((REAL)INFINITY); }

BUILTIN TRUTH isfinite(VEC(REAL) x) { return magnitude(x) < magnitude((REAL)INFINITY); }

BUILTIN TRUTH isnormal(VEC(REAL) x) {
  return isfinite(x) & (magnitude(x) >= (SIGNED_OF(REAL))1 << REAL_FRACTION_BITS);
}

BUILTIN TRUTH signbit(VEC(REAL) x) { return AS(SIGNED_OF(REAL), x) < 0; }

#undef TRUTH
