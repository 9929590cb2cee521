// Includes ELEMENT_BODY once for each integer type, for float and for double.

#define ELEMENT INTEGER
#define INTEGER_BODY ELEMENT_BODY
#include "each_integer.h"
#undef INTEGER_BODY
#undef ELEMENT

#define ELEMENT REAL
#define REAL_BODY ELEMENT_BODY
#include "each_real.h"
#undef REAL_BODY
#undef ELEMENT
