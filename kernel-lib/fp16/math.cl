// The maths functions of cl_khr_fp16, correctly rounded to nearest.
//
// Most are evaluated in float, within a few of its ulps, and list the rare inputs for which that is
// not enough. A list serves both the CPUs that fuse mul_add and those that do not. Nothing else
// is fused, so there is no third way.
#include "fp16/coefficients.h"
#include "fp16/lanes.h"

#define WIDTH_BODY "fp16/math.inc"
#include "each_width.h"
