// A scalar condition counts as a whole, and a vector's lane by its top bit, as they do for ?:.
BUILTIN VEC(ELEMENT) select(VEC(ELEMENT) x, VEC(ELEMENT) y, VEC(SIGNED_OF(ELEMENT)) condition) {
  return (VEC(ELEMENT))(condition ? y : x);
}

BUILTIN VEC(ELEMENT) select(VEC(ELEMENT) x, VEC(ELEMENT) y, VEC(UNSIGNED_OF(ELEMENT)) condition) {
  return select(x, y, AS(SIGNED_OF(ELEMENT), condition));
}

BUILTIN VEC(ELEMENT) bitselect(VEC(ELEMENT) x, VEC(ELEMENT) y, VEC(ELEMENT) mask) {
  VEC(SIGNED_OF(ELEMENT)) a = AS(SIGNED_OF(ELEMENT), x), b = AS(SIGNED_OF(ELEMENT), y);
  return AS(ELEMENT, (VEC(SIGNED_OF(ELEMENT)))(a ^ ((a ^ b) & AS(SIGNED_OF(ELEMENT), mask))));
}

// Only signed integers have these.
#if defined(INTEGER) && INTEGER_MIN
#if WIDTH == 1
BUILTIN int any(INTEGER x) { return x < 0; }

BUILTIN int all(INTEGER x) { return x < 0; }
#elif WIDTH == 3
BUILTIN int any(VEC(INTEGER) x) { return any(x.xy | x.zz); }

BUILTIN int all(VEC(INTEGER) x) { return all(x.xy & x.zz); }
#else
BUILTIN int any(VEC(INTEGER) x) { return any(x.lo | x.hi); }

BUILTIN int all(VEC(INTEGER) x) { return all(x.lo & x.hi); }
#endif
#endif
