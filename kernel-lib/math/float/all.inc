#include "math/estimates.inc"
#include "math/float/guess.inc"
#include "math/float/rounding.inc"

#include "math/float/exponential.inc"
#include "math/float/logarithm.inc"
#include "math/float/trigonometric.inc"

#include "math/float/inverse.inc"
#include "math/float/power.inc"
#include "math/float/special.inc"
