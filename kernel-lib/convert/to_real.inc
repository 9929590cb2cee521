// A cast rounds to nearest. The masks say where that went above the exact value, or below it. A
// step of 1 in the bits is one in the magnitude, also from zero and from infinity.
HELPER VEC(TO) redirected(VEC(TO) nearest, VEC(TO_BITS) is_above, VEC(TO_BITS) is_below,
                          enum rounding rounding) {
  VEC(TO_BITS) bits = AS(TO_BITS, nearest), is_negative = bits >> (BITS_OF(TO) - 1);
  VEC(TO_BITS) up = is_negative | 1;
  if (rounding == TOWARD_POSITIVE)
    return AS(TO, bits + (is_below & up));
  if (rounding == TOWARD_NEGATIVE)
    return AS(TO, bits - (is_above & up));
  return AS(TO, bits + ((is_below & is_negative) | (is_above & ~is_negative)));
}

#define INTEGER_BODY "convert/round_integer.inc"
#include "each_integer.h"
#undef INTEGER_BODY

#define REAL_BODY "convert/round_real.inc"
#include "each_real.h"
#undef REAL_BODY

#define ROUNDING_BODY "each_element.h"
#define ELEMENT_BODY "convert/real_names.inc"
#include "each_rounding.h"
#undef ELEMENT_BODY
#undef ROUNDING_BODY
