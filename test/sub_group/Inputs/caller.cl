// The kernel `sums` of sums.cl, and no other, in a text that does not show what it calls.
#ifdef FROM_HEADER
#include "callee.cl"
#else
uint sum_of_odd(uint i);
#endif

#ifndef ATTRIBUTES
#define ATTRIBUTES
#endif
ATTRIBUTES kernel void sums(global uint *out) {
  out[get_global_id(0)] = sum_of_odd(get_global_id(0));
}
