#define INTEGER_BODY "convert/saturate_integer.inc"
#include "each_integer.h"
#undef INTEGER_BODY

#define REAL_BODY "convert/saturate_real.inc"
#include "each_real.h"
#undef REAL_BODY

#define ROUNDING_BODY "each_element.h"
#define ELEMENT_BODY "convert/integer_names.inc"
#include "each_rounding.h"
#undef ELEMENT_BODY
#undef ROUNDING_BODY
