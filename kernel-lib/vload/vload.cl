// vloadn and vstoren, of all types but half.
#include "builtin.h"

#define WIDTH_BODY "each_element.h"
#define ELEMENT_BODY "vload/spaces.inc"
#include "each_width.h"
