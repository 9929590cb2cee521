// The pixel that an image is filled with.
#include "formats.h"
#include "image/srgb.h"

#include <CL/cl_half.h>
#include <fenv.h>
#include <math.h>
#include <string.h>

static int64_t normalised(float value, int64_t least, int64_t most) {
  return isnan(value) ? 0 : llrintf(fmaxf((float)least, fminf(value * (float)most, (float)most)));
}

static int64_t saturated(int64_t value, int64_t least, int64_t most) {
  return value < least ? least : value > most ? most : value;
}

static int64_t pack_channel(const struct image_view *view, const char *given, bool is_alpha) {
  union {
    float real;
    int32_t whole;
    uint32_t natural;
  } value;
  memcpy(&value, given, sizeof value);
  int64_t most = ((int64_t)1 << 8 * view->channel_bytes) - 1;
  switch (view->type) {
  case CL_UNORM_INT8:
  case CL_UNORM_INT16:
    if ((view->order == CL_sRGBA || view->order == CL_sBGRA) && !is_alpha)
      value.real = to_srgb(value.real > 1 ? 1 : value.real);
    return normalised(value.real, 0, most);
  case CL_SNORM_INT8:
  case CL_SNORM_INT16:
    return normalised(value.real, -most / 2 - 1, most / 2);
  case CL_SIGNED_INT8:
  case CL_SIGNED_INT16:
    return saturated(value.whole, -most / 2 - 1, most / 2);
  case CL_HALF_FLOAT:
    return cl_half_from_float(value.real, CL_HALF_RTE);
  default:
    return saturated(value.natural, 0, most);
  }
}

void pack_colour(const struct image_view *view, const void *colour, void *pixel) {
  fenv_t environment;
  fegetenv(&environment);
  fesetenv(FE_DFL_ENV);
  const char *channels = channels_of(view), *names = "rgba";
  for (size_t i = 0; i < (size_t)view->channels; i++) {
    const char *given = (const char *)colour + (strchr(names, channels[i]) - names) * sizeof(float);
    int64_t bits = pack_channel(view, given, channels[i] == 'a');
    memcpy((char *)pixel + i * (size_t)view->channel_bytes, &bits, (size_t)view->channel_bytes);
  }
  fesetenv(&environment);
}
