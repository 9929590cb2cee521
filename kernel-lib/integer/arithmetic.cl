// Absolute values, means, saturating sums and the products of integers.
#include "types.h"

#define WIDTH_BODY "each_integer.h"
#define INTEGER_BODY "integer/arithmetic.inc"
#include "each_width.h"
