// Counting and rotating the bits of integers.
#include "types.h"

// Clang 15 has no builtin for these on vectors, so they go by LLVM's names.
#define TEXT(token) #token
#define TYPE_NAME(width, bits) "v" TEXT(width) "i" TEXT(bits)
#define SCALAR_NAME(bits) "i" TEXT(bits)

#define WIDTH_BODY "each_integer.h"
#define INTEGER_BODY "integer/bits.inc"
#include "each_width.h"
