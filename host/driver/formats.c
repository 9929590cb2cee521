#include "formats.h"

#include "contexts.h"
#include "hooks.h"

#include <string.h>

enum {
  UNSIGNED_8 = 1,
  SIGNED_8 = 2,
  UNSIGNED_16 = 4,
  SIGNED_16 = 8,
  HALF = 16,
  FLOAT = 32,
  INTEGER_8 = 64,
  WIDER_INTEGER = 128,
  BYTES = UNSIGNED_8 | SIGNED_8 | INTEGER_8,
  FRACTIONS = UNSIGNED_8 | SIGNED_8 | UNSIGNED_16 | SIGNED_16 | HALF | FLOAT,
  ANY = FRACTIONS | INTEGER_8 | WIDER_INTEGER,
};

// These and the orders are what kernel-lib/image/texel.cl reads and writes.
static const struct channel_type {
  cl_channel_type type;
  int32_t bytes;
  unsigned kind;
} types[] = {{CL_UNORM_INT8, 1, UNSIGNED_8},
             {CL_SNORM_INT8, 1, SIGNED_8},
             {CL_UNORM_INT16, 2, UNSIGNED_16},
             {CL_SNORM_INT16, 2, SIGNED_16},
             {CL_UNSIGNED_INT8, 1, INTEGER_8},
             {CL_SIGNED_INT8, 1, INTEGER_8},
             {CL_UNSIGNED_INT16, 2, WIDER_INTEGER},
             {CL_SIGNED_INT16, 2, WIDER_INTEGER},
             {CL_UNSIGNED_INT32, 4, WIDER_INTEGER},
             {CL_SIGNED_INT32, 4, WIDER_INTEGER},
             {CL_HALF_FLOAT, 2, HALF},
             {CL_FLOAT, 4, FLOAT}};

static const struct channel_order {
  cl_channel_order order;
  // The kinds of type that go with it.
  unsigned kinds;
  // Which of a colour's four each channel holds.
  const char *channels;
} orders[] = {{CL_R, ANY, "r"},
              {CL_A, ANY, "a"},
              {CL_RG, ANY, "rg"},
              {CL_RA, ANY, "ra"},
              {CL_RGBA, ANY, "rgba"},
              {CL_BGRA, BYTES, "bgra"},
              {CL_ARGB, BYTES, "argb"},
              {CL_ABGR, BYTES, "abgr"},
              {CL_INTENSITY, FRACTIONS, "r"},
              {CL_LUMINANCE, FRACTIONS, "r"},
              {CL_DEPTH, UNSIGNED_16 | FLOAT, "r"},
              {CL_sRGBA, UNSIGNED_8, "rgba"},
              {CL_sBGRA, UNSIGNED_8, "bgra"}};

static bool go_together(const struct channel_order *order, const struct channel_type *type) {
  return order->kinds & type->kind;
}

const char *channels_of(const struct image_view *view) {
  for (const struct channel_order *order = orders; order < orders + COUNT(orders); order++)
    if (order->order == (cl_channel_order)view->order)
      return order->channels;
  return "";
}

bool describe_format(cl_image_format format, struct image_view *view) {
  for (const struct channel_order *order = orders; order < orders + COUNT(orders); order++) {
    for (const struct channel_type *type = types; type < types + COUNT(types); type++) {
      if (order->order != format.image_channel_order ||
          type->type != format.image_channel_data_type || !go_together(order, type))
        continue;
      view->order = (int32_t)order->order;
      view->type = (int32_t)type->type;
      view->channels = (int32_t)strlen(order->channels);
      view->channel_bytes = type->bytes;
      return true;
    }
  }
  return false;
}

bool order_suits(cl_channel_order order, cl_mem_object_type type) {
  return order != CL_DEPTH || type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

cl_int get_image_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type image_type,
                         cl_uint capacity, cl_image_format *formats, cl_uint *count) {
  if (!has_only_our_devices(context))
    return pocl.api.clGetSupportedImageFormats(context, flags, image_type, capacity, formats,
                                               count);
  if (!is_image_type(image_type) || (formats && !capacity))
    return CL_INVALID_VALUE;
  cl_uint found = 0;
  for (const struct channel_order *order = orders; order < orders + COUNT(orders); order++) {
    for (const struct channel_type *type = types; type < types + COUNT(types); type++) {
      if (!go_together(order, type) || !order_suits(order->order, image_type))
        continue;
      if (formats && found < capacity)
        formats[found] = (cl_image_format){order->order, type->type};
      found++;
    }
  }
  if (count)
    *count = found;
  return CL_SUCCESS;
}
