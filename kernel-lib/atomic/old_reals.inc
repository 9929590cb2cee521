BUILTIN REAL atomic_xchg(volatile private REAL *p, REAL x) {
  return AS(REAL, atomic_xchg((volatile private REAL_BITS *)p, AS(REAL_BITS, x)));
}

BUILTIN REAL atom_xchg(volatile private REAL *p, REAL x) { return atomic_xchg(p, x); }

// Only a SPIR-V translator calls this, and adds 0 to load a value, which must leave a -0 as it is.
BUILTIN REAL atomic_add(volatile private REAL *p, REAL x) {
  return x == 0 ? AS(REAL, __atomic_load_n((volatile private REAL_BITS *)p, __ATOMIC_SEQ_CST))
                : __atomic_fetch_add(p, x, __ATOMIC_SEQ_CST);
}
