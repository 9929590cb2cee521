// FUNCTION, which does UPDATE, for each type of operand. This undefines its macros.
#define OPERAND ELEMENT
#include "atomic/update_forms.inc"
#undef OPERAND

// An atomic_intptr_t or atomic_uintptr_t also takes an operand of the other sign.
#if defined(INTEGER) && BITS == 64
#if INTEGER_MIN
#define OPERAND ulong
#else
#define OPERAND long
#endif
#include "atomic/update_forms.inc"
#undef OPERAND
#endif

#undef FUNCTION
#undef UPDATE
