// C11's atomics, and those of cl_ext_float_atomics. The CPU's caches are coherent, so a scope
// changes nothing. An order is a constant once the call is inlined.
#include "types.h"

#define OBJECT volatile private JOIN(atomic_, ELEMENT) *
#define BITS_AT(p) ((volatile private UNSIGNED_OF(ELEMENT) *)(p))
#define VALUE_AT(p) ((volatile private ELEMENT *)(p))
#define SEQUENTIAL ((memory_order)__ATOMIC_SEQ_CST)
#define WIDTH_SUFFIX

#define ELEMENT_BODY "atomic/c11.inc"
#include "each_element.h"

BUILTIN bool atomic_flag_test_and_set_explicit(volatile private atomic_flag *p,
                                               memory_order order) {
  return atomic_exchange_explicit(p, 1, order);
}

BUILTIN bool atomic_flag_test_and_set_explicit(volatile private atomic_flag *p, memory_order order,
                                               UNUSED memory_scope scope) {
  return atomic_flag_test_and_set_explicit(p, order);
}

BUILTIN bool atomic_flag_test_and_set(volatile private atomic_flag *p) {
  return atomic_exchange(p, 1);
}

BUILTIN void atomic_flag_clear_explicit(volatile private atomic_flag *p, memory_order order) {
  atomic_store_explicit(p, 0, order);
}

BUILTIN void atomic_flag_clear_explicit(volatile private atomic_flag *p, memory_order order,
                                        UNUSED memory_scope scope) {
  atomic_flag_clear_explicit(p, order);
}

BUILTIN void atomic_flag_clear(volatile private atomic_flag *p) { atomic_store(p, 0); }
