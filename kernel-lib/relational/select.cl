// select, bitselect, any and all.
#include "types.h"

#define WIDTH_BODY "each_element.h"
#define ELEMENT_BODY "relational/select.inc"
#include "each_width.h"
