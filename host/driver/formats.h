// The formats of images.
#ifndef DEMICL_DRIVER_FORMATS_H
#define DEMICL_DRIVER_FORMATS_H

#include "compiler/facts.h"

#include <CL/cl.h>

static inline bool is_image_type(cl_mem_object_type type) {
  return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

static inline size_t pixel_bytes(const struct image_view *view) {
  return (size_t)view->channels * (size_t)view->channel_bytes;
}

// Fills in the view's part about the format. Fails if the format is not valid.
bool describe_format(cl_image_format format, struct image_view *view);
// A letter of "rgba" for each channel of a pixel.
const char *channels_of(const struct image_view *view);
bool order_suits(cl_channel_order order, cl_mem_object_type type);
// colours.c: as write_imagef and its like would store it.
void pack_colour(const struct image_view *view, const void *colour, void *pixel);

#endif
