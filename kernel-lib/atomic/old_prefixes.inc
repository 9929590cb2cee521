#if BITS >= 32
#define ATOMIC(name) atomic_##name
#include "atomic/old.inc"
#undef ATOMIC

#define ATOMIC(name) atom_##name
#include "atomic/old.inc"
#undef ATOMIC
#endif
