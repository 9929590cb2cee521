// pocl's subtract as signed numbers, so LLVM takes a result with its top bit set to be impossible.
#include "integer/types.h"

#define WIDTH_BODY "each_integer.h"
#define INTEGER_BODY "integer/absolute.inc"
#include "each_width.h"
