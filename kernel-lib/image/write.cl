// write_image.
#include "image/image.h"

#define COORDINATES VEC(int)
#define COORDINATES_BODY "image/write.inc"
#include "image/each_coordinates.h"
