// convert_ to the integer type TO, from all types but half. Each result type has a source of its
// own, so that a kernel's build opens only the conversions that it may need.
#include "formats.h"
#include "types.h"

#define WIDTH_BODY "convert/to_integer.inc"
#include "each_width.h"
