// The atomics of OpenCL 1.x, under both prefixes. They order all memory, since programs build locks
// on them. A SPIR-V translator may use either prefix for either size.
#include "types.h"

#define INTEGER_BODY "atomic/old_prefixes.inc"
#include "each_integer.h"

#define WIDTH_SUFFIX
#define REAL_BODY "atomic/old_reals.inc"
#include "each_real.h"
