#include "math/double/cores.inc"
#include "math/double/rounding.inc"

#include "math/double/exponential.inc"
#include "math/double/logarithm.inc"
#include "math/double/trigonometric.inc"

#include "math/double/inverse.inc"
#include "math/double/power.inc"
