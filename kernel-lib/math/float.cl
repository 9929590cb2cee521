// The float functions, correctly rounded to nearest.
//
// Each makes an estimate in double, within 2^-39 whether or not its steps are fused. Where that is
// too near a midpoint to tell the side, about once in 16,000 inputs, it takes the accurate path:
// Ziv, "Fast evaluation of elementary mathematical functions with correctly rounded last bit",
// 1991. Most start with a guess in floats, which settles nearly every input.
#include "math/rare.h"

#define REAL double
#define REAL_BITS ulong
#define REAL_FRACTION_BITS 52
#define TERMS(name) rough_##name##_terms

#define WIDTH_BODY "math/float/all.inc"
#include "each_width.h"
