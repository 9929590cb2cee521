// The three forms of FUNCTION, which this undefines. It compares bits, and never fails by chance.
BUILTIN bool FUNCTION(OBJECT p, private ELEMENT *expected, ELEMENT x) {
  return __atomic_compare_exchange_n(BITS_AT(p), (private UNSIGNED_OF(ELEMENT) *)expected,
                                     AS(UNSIGNED_OF(ELEMENT), x), false, __ATOMIC_SEQ_CST,
                                     __ATOMIC_SEQ_CST);
}

BUILTIN bool JOIN(FUNCTION, _explicit)(OBJECT p, private ELEMENT *expected, ELEMENT x,
                                       UNUSED memory_order success, UNUSED memory_order failure) {
  return FUNCTION(p, expected, x);
}

BUILTIN bool JOIN(FUNCTION, _explicit)(OBJECT p, private ELEMENT *expected, ELEMENT x,
                                       UNUSED memory_order success, UNUSED memory_order failure,
                                       UNUSED memory_scope scope) {
  return FUNCTION(p, expected, x);
}

#undef FUNCTION
