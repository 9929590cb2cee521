// Includes TYPE_BODY once for each type that sub-groups exchange, with its least and greatest
// value.

#define TYPE INTEGER
#define TYPE_MIN INTEGER_MIN
#define TYPE_MAX INTEGER_MAX
#define TYPE_IS_INTEGER 1
#define INTEGER_BODY TYPE_BODY
#include "each_integer.h"
#undef INTEGER_BODY
#undef TYPE
#undef TYPE_MIN
#undef TYPE_MAX
#undef TYPE_IS_INTEGER

#define TYPE_MIN (-INFINITY)
#define TYPE_MAX INFINITY
#define TYPE_IS_INTEGER 0

#define TYPE half
#include TYPE_BODY
#undef TYPE

#define TYPE REAL
#define REAL_BODY TYPE_BODY
#include "each_real.h"
#undef REAL_BODY
#undef TYPE

#undef TYPE_MIN
#undef TYPE_MAX
#undef TYPE_IS_INTEGER
