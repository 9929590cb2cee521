// Filling an image rounds as write_imagef does. pocl truncates, so it gets a colour whose
// truncation is the rounded one.
#include "hooks.h"

#include <CL/cl_half.h>
#include <math.h>

// A quarter of a step beyond the nearest, which a device that rounds takes to the same one.
static float beyond_nearest_step(float value, float steps) {
  float scaled = isnan(value) ? 0 : nearbyintf(fmaxf(-2, fminf(value, 2)) * steps);
  return (scaled + copysignf(0.25F, scaled)) / steps;
}

// For a negative half, cl_half_to_float shifts into the sign of an int, which C leaves undefined.
static float nearest_half(float value) {
  return copysignf(cl_half_to_float(cl_half_from_float(fabsf(value), CL_HALF_RTE)), value);
}

// 0 for a type that is not normalised.
static int steps_of(cl_channel_type type) {
  return type == CL_UNORM_INT8    ? CL_UCHAR_MAX
         : type == CL_SNORM_INT8  ? CL_CHAR_MAX
         : type == CL_UNORM_INT16 ? CL_USHRT_MAX
         : type == CL_SNORM_INT16 ? CL_SHRT_MAX
                                  : 0;
}

static bool is_srgb(cl_channel_order order) { return order >= CL_sRGB && order <= CL_sBGRA; }

// Returns `colour` itself where it needs no change, or where pocl will refuse the call.
static const void *rounded(cl_mem image, const void *colour, cl_float4 *space) {
  cl_image_format format;
  if (!colour ||
      pocl.api.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL) != CL_SUCCESS)
    return colour;
  int steps = steps_of(format.image_channel_data_type);
  if (is_srgb(format.image_channel_order) ||
      (!steps && format.image_channel_data_type != CL_HALF_FLOAT))
    return colour;
  const float *given = colour;
  for (int i = 0; i < (format.image_channel_order == CL_DEPTH ? 1 : 4); i++)
    space->s[i] = steps ? beyond_nearest_step(given[i], (float)steps) : nearest_half(given[i]);
  return space;
}

cl_int enqueue_image_fill(cl_command_queue queue, cl_mem image, const void *colour,
                          const size_t *origin, const size_t *region, cl_uint count,
                          const cl_event *awaited, cl_event *event) {
  return pocl.api.clEnqueueFillImage(queue, image, rounded(image, colour, &(cl_float4){0}), origin,
                                     region, count, awaited, event);
}

cl_int record_image_fill(void *buffer, cl_command_queue queue,
                         WITH_PROPERTIES(const void *properties) cl_mem image, const void *colour,
                         const size_t *origin, const size_t *region, cl_uint count,
                         const void *awaited, void *point, void *handle) {
  __typeof__(&record_image_fill) pocls;
  *(void **)&pocls =
      pocl.api.clGetExtensionFunctionAddressForPlatform(pocl.platform, "clCommandFillImageKHR");
  return pocls(buffer, queue, WITH_PROPERTIES(properties) image,
               rounded(image, colour, &(cl_float4){0}), origin, region, count, awaited, point,
               handle);
}
