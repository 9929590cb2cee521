// How the lanes of a sub-group exchange values. host/sub_group gives the primitives their meaning.
#ifndef DEMICL_EXCHANGE_H
#define DEMICL_EXCHANGE_H

// For memory_scope_sub_group.
#define cl_khr_subgroups 1
#include "builtin.h"

#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable

#define PRIMITIVE __attribute__((const))

// How many lanes a whole sub-group has: a power of two, and a constant in the end.
PRIMITIVE uint demicl_lanes(void);
PRIMITIVE uint demicl_lane(void);
PRIMITIVE uint demicl_sub_group(void);
PRIMITIVE uint demicl_work_group_size(void);

// Room for a value of `size` bytes from each lane. Each call in a kernel has room of its own.
private
void *demicl_posts(uint size);

// Rewrites the posts in place. It runs once for all the active lanes.
typedef void combiner(private void *posts, uint active, uint argument);

// Waits for the other lanes that are on their way to this call, and returns the mask of all that
// came. `combine` may be null. The lanes must agree on `argument`.
uint demicl_meet(private void *posts, combiner *combine, uint argument);

HELPER uint active_lanes(void) { return demicl_meet(0, 0, 0); }

HELPER uint first_lane(uint mask) { return __builtin_ctz(mask); }

HELPER uint lanes_below(uint count) { return (uint)((1UL << count) - 1); }

// Any index is safe. The specification leaves the result open for one that is out of range.
HELPER uint wrapped(uint lane) { return lane & (demicl_lanes() - 1); }

#endif
