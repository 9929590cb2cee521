// convert_ to TO, which is float or double, from all types but half.
#include "formats.h"
#include "types.h"

#define TO_BITS SIGNED_OF(TO)
#define TO_DIGITS (BITS_OF(TO) == 32 ? FLT_MANT_DIG : DBL_MANT_DIG)

#define WIDTH_BODY "convert/to_real.inc"
#include "each_width.h"
