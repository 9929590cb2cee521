// Comparisons and tests of float and double.
#include "types.h"

#define WIDTH_BODY "each_real.h"
#define REAL_BODY "relational/tests.inc"
#include "each_width.h"
