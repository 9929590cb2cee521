// read_imageh and write_imageh, over read_imagef and write_imagef.
#include "fp16/lanes.h"

#define IMAGE image1d_t
#define COORDINATES(type) type
#include "fp16/image.inc"
#include "fp16/image_sampled.inc"
#undef IMAGE
#undef COORDINATES

#define IMAGE image1d_buffer_t
#define COORDINATES(type) type
#include "fp16/image.inc"
#undef IMAGE
#undef COORDINATES

#define IMAGE image1d_array_t
#define COORDINATES(type) type##2
#include "fp16/image.inc"
#include "fp16/image_sampled.inc"
#undef IMAGE
#undef COORDINATES

#define IMAGE image2d_t
#define COORDINATES(type) type##2
#include "fp16/image.inc"
#include "fp16/image_sampled.inc"
#undef IMAGE
#undef COORDINATES

#define IMAGE image2d_array_t
#define COORDINATES(type) type##4
#include "fp16/image.inc"
#include "fp16/image_sampled.inc"
#undef IMAGE
#undef COORDINATES

#define IMAGE image3d_t
#define COORDINATES(type) type##4
#include "fp16/image.inc"
#include "fp16/image_sampled.inc"
#undef IMAGE
#undef COORDINATES
