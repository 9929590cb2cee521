BUILTIN INTEGER ATOMIC(add)(volatile private INTEGER *p, INTEGER x) {
  return __atomic_fetch_add(p, x, __ATOMIC_SEQ_CST);
}

BUILTIN INTEGER ATOMIC(sub)(volatile private INTEGER *p, INTEGER x) {
  return __atomic_fetch_sub(p, x, __ATOMIC_SEQ_CST);
}

BUILTIN INTEGER ATOMIC (and)(volatile private INTEGER *p, INTEGER x) {
  return __atomic_fetch_and(p, x, __ATOMIC_SEQ_CST);
}

BUILTIN INTEGER ATOMIC(or)(volatile private INTEGER *p, INTEGER x) {
  return __atomic_fetch_or(p, x, __ATOMIC_SEQ_CST);
}

BUILTIN INTEGER ATOMIC (xor)(volatile private INTEGER *p, INTEGER x) {
  return __atomic_fetch_xor(p, x, __ATOMIC_SEQ_CST);
}

BUILTIN INTEGER ATOMIC(min)(volatile private INTEGER *p, INTEGER x) {
  return __atomic_fetch_min(p, x, __ATOMIC_SEQ_CST);
}

BUILTIN INTEGER ATOMIC(max)(volatile private INTEGER *p, INTEGER x) {
  return __atomic_fetch_max(p, x, __ATOMIC_SEQ_CST);
}

BUILTIN INTEGER ATOMIC(inc)(volatile private INTEGER *p) { return ATOMIC(add)(p, (INTEGER)1); }

BUILTIN INTEGER ATOMIC(dec)(volatile private INTEGER *p) { return ATOMIC(sub)(p, (INTEGER)1); }

BUILTIN INTEGER ATOMIC(xchg)(volatile private INTEGER *p, INTEGER x) {
  return __atomic_exchange_n(p, x, __ATOMIC_SEQ_CST);
}

BUILTIN INTEGER ATOMIC(cmpxchg)(volatile private INTEGER *p, INTEGER expected, INTEGER x) {
  return __sync_val_compare_and_swap(p, expected, x);
}
