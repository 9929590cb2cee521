// Includes COORDINATES_BODY once for each number of coordinates that an image takes.

#define WIDTH_SUFFIX
#include COORDINATES_BODY
#undef WIDTH_SUFFIX

#define WIDTH_SUFFIX 2
#include COORDINATES_BODY
#undef WIDTH_SUFFIX

#define WIDTH_SUFFIX 4
#include COORDINATES_BODY
#undef WIDTH_SUFFIX
