// Rounding to whole numbers, remainders, fma and the like.
#include "fp16/lanes.h"

#define WIDTH_BODY "fp16/quotient.inc"
#include "each_width.h"
#undef WIDTH_BODY

#define WIDTH_BODY "fp16/whole.inc"
#include "each_width.h"
#undef WIDTH_BODY

#define WIDTH_BODY "fp16/exact.inc"
#include "each_width.h"
#undef WIDTH_BODY

#define WIDTH_BODY "fp16/two_results.inc"
#include "each_width.h"
