// cl_khr_extended_bit_ops. A field that reaches beyond its number is undefined.
#include "types.h"

// `count` ones at the low end. A shift by the whole width would be one by 0.
#define LOW_ONES(count) (INTEGER)((count) < 64 ? (1UL << (count)) - 1 : ~0UL)

#define WIDTH_BODY "each_integer.h"
#define INTEGER_BODY "integer/bit_ops.inc"
#include "each_width.h"
