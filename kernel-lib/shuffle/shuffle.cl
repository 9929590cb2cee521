// shuffle and shuffle2, of all types but half.
#include "types.h"

#define WIDTH_BODY "each_element.h"
#define ELEMENT_BODY "each_shuffled_width.h"
#define SOURCE_BODY "shuffle/shuffle.inc"
#include "each_width.h"
