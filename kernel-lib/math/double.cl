// The double functions that are correctly rounded to nearest.
//
// Each makes an estimate in a pair of doubles, with a bound on its error that holds whether or not
// its steps are fused. Where the two ends of that interval round apart, the lane takes the accurate
// path of hard.cl: Ziv, "Fast evaluation of elementary mathematical functions with correctly
// rounded last bit", 1991.
#define FUSES_FREELY
#include "math/double/hard.h"

#define WIDTH_BODY "math/double/all.inc"
#include "each_width.h"
