#if BITS_OF(ELEMENT) >= 32

BUILTIN void atomic_init(OBJECT p, ELEMENT x) { *BITS_AT(p) = AS(UNSIGNED_OF(ELEMENT), x); }

BUILTIN ELEMENT atomic_load_explicit(OBJECT p, memory_order order) {
  return AS(ELEMENT, __atomic_load_n(BITS_AT(p), order));
}

BUILTIN ELEMENT atomic_load_explicit(OBJECT p, memory_order order, UNUSED memory_scope scope) {
  return atomic_load_explicit(p, order);
}

BUILTIN ELEMENT atomic_load(OBJECT p) { return atomic_load_explicit(p, SEQUENTIAL); }

BUILTIN void atomic_store_explicit(OBJECT p, ELEMENT x, memory_order order) {
  __atomic_store_n(BITS_AT(p), AS(UNSIGNED_OF(ELEMENT), x), order);
}

BUILTIN void atomic_store_explicit(OBJECT p, ELEMENT x, memory_order order,
                                   UNUSED memory_scope scope) {
  atomic_store_explicit(p, x, order);
}

BUILTIN void atomic_store(OBJECT p, ELEMENT x) { atomic_store_explicit(p, x, SEQUENTIAL); }

#define FUNCTION atomic_compare_exchange_strong
#include "atomic/compare_exchange.inc"

#define FUNCTION atomic_compare_exchange_weak
#include "atomic/compare_exchange.inc"

#define FUNCTION atomic_exchange
#define UPDATE(p, x, order)                                                                        \
  AS(ELEMENT, __atomic_exchange_n(BITS_AT(p), AS(UNSIGNED_OF(ELEMENT), x), order))
#include "atomic/update.inc"

#define FUNCTION atomic_fetch_add
#define UPDATE(p, x, order) __atomic_fetch_add(VALUE_AT(p), x, order)
#include "atomic/update.inc"

#define FUNCTION atomic_fetch_sub
#define UPDATE(p, x, order) __atomic_fetch_sub(VALUE_AT(p), x, order)
#include "atomic/update.inc"

#ifdef INTEGER

#define FUNCTION atomic_fetch_and
#define UPDATE(p, x, order) __atomic_fetch_and(VALUE_AT(p), x, order)
#include "atomic/update.inc"

#define FUNCTION atomic_fetch_or
#define UPDATE(p, x, order) __atomic_fetch_or(VALUE_AT(p), x, order)
#include "atomic/update.inc"

#define FUNCTION atomic_fetch_xor
#define UPDATE(p, x, order) __atomic_fetch_xor(VALUE_AT(p), x, order)
#include "atomic/update.inc"

#define FUNCTION atomic_fetch_min
#define UPDATE(p, x, order) __atomic_fetch_min(VALUE_AT(p), x, order)
#include "atomic/update.inc"

#define FUNCTION atomic_fetch_max
#define UPDATE(p, x, order) __atomic_fetch_max(VALUE_AT(p), x, order)
#include "atomic/update.inc"

#else

IMPORTED REAL fmin(REAL x, REAL y);
IMPORTED REAL fmax(REAL x, REAL y);

HELPER REAL fetch_extreme(OBJECT p, REAL x, bool is_max) {
  REAL old = atomic_load_explicit(p, memory_order_relaxed);
  while (!atomic_compare_exchange_strong(p, &old, is_max ? fmax(old, x) : fmin(old, x)))
    ;
  return old;
}

#define FUNCTION atomic_fetch_min
#define UPDATE(p, x, order) fetch_extreme(p, x, false)
#include "atomic/update.inc"

#define FUNCTION atomic_fetch_max
#define UPDATE(p, x, order) fetch_extreme(p, x, true)
#include "atomic/update.inc"

#endif
#endif
