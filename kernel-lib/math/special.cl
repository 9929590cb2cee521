// The error and gamma functions of doubles: erf under 1 ulp, and the others under 2.
//
// Only exact steps are fused, so the bits are the same on every CPU.
#include "math/rare.h"

#define WIDTH_BODY "math/double/special.inc"
#include "each_width.h"
