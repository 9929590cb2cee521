#include "model.h"

#include <CL/cl_half.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

// Each channel in memory; and what each of a colour's four is read from.
static const struct order {
  cl_channel_order name;
  const char *stored, *read;
} orders[] = {
    {CL_R, "r", "r001"},         {CL_A, "a", "000a"},       {CL_RG, "rg", "rg01"},
    {CL_RA, "ra", "r00a"},       {CL_RGBA, "rgba", "rgba"}, {CL_BGRA, "bgra", "rgba"},
    {CL_ARGB, "argb", "rgba"},   {CL_ABGR, "abgr", "rgba"}, {CL_INTENSITY, "r", "rrrr"},
    {CL_LUMINANCE, "r", "rrr1"}, {CL_DEPTH, "r", "r001"},   {CL_sRGBA, "rgba", "rgba"},
    {CL_sBGRA, "bgra", "rgba"},
};

static const struct type {
  cl_channel_type name;
  unsigned bytes;
  double least, most;
  bool is_normalised;
} types[] = {
    {CL_SNORM_INT8, 1, -128, 127, true},
    {CL_SNORM_INT16, 2, -32768, 32767, true},
    {CL_UNORM_INT8, 1, 0, 255, true},
    {CL_UNORM_INT16, 2, 0, 65535, true},
    {CL_SIGNED_INT8, 1, INT8_MIN, INT8_MAX, false},
    {CL_SIGNED_INT16, 2, INT16_MIN, INT16_MAX, false},
    {CL_SIGNED_INT32, 4, INT32_MIN, INT32_MAX, false},
    {CL_UNSIGNED_INT8, 1, 0, UINT8_MAX, false},
    {CL_UNSIGNED_INT16, 2, 0, UINT16_MAX, false},
    {CL_UNSIGNED_INT32, 4, 0, UINT32_MAX, false},
    {CL_HALF_FLOAT, 2, 0, 0, false},
    {CL_FLOAT, 4, 0, 0, false},
};

static const struct order *order_of(cl_image_format format) {
  for (size_t i = 0; i < COUNT(orders); i++)
    if (orders[i].name == format.image_channel_order)
      return &orders[i];
  die("no model of the order %#x", format.image_channel_order);
}

static const struct type *type_of(cl_image_format format) {
  for (size_t i = 0; i < COUNT(types); i++)
    if (types[i].name == format.image_channel_data_type)
      return &types[i];
  die("no model of the type %#x", format.image_channel_data_type);
}

size_t pixel_bytes(cl_image_format format) {
  return strlen(order_of(format)->stored) * type_of(format)->bytes;
}

bool is_integer(cl_image_format format) {
  return type_of(format)->most && !type_of(format)->is_normalised;
}

bool is_signed(cl_image_format format) { return type_of(format)->least < 0; }

bool is_srgb(cl_image_format format) {
  return format.image_channel_order == CL_sRGBA || format.image_channel_order == CL_sBGRA;
}

static double half_value(cl_half bits) {
  return copysign(cl_half_to_float(bits & 0x7fff), bits & 0x8000 ? -1 : 1);
}

static double stored_value(const struct type *type, const unsigned char *pixel, size_t channel) {
  cl_float real = 0;
  uint32_t bits = 0;
  if (pixel)
    memcpy(&bits, pixel + channel * type->bytes, type->bytes);
  memcpy(&real, &bits, sizeof real);
  if (!type->most)
    return type->name == CL_FLOAT ? real : half_value((cl_half)bits);
  return bits > type->most ? bits - ldexp(1, 8 * (int)type->bytes) : bits;
}

void decode(cl_image_format format, const unsigned char *pixel, double colour[4]) {
  const struct order *order = order_of(format);
  const struct type *type = type_of(format);
  for (int i = 0; i < 4; i++) {
    const char *channel = strchr(order->stored, order->read[i]);
    double x = channel ? stored_value(type, pixel, (size_t)(channel - order->stored))
                       : order->read[i] - '0';
    if (channel && type->is_normalised)
      x = fmax(x / type->most, -1);
    if (is_srgb(format) && i < 3)
      x = x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
    colour[i] = x;
  }
}

static bool encodes_channel(const struct type *type, bool is_curved, double x, double stored) {
  if (!type->most) {
    if (type->name == CL_HALF_FLOAT)
      x = half_value(cl_half_from_float((float)x, CL_HALF_RTE));
    return isnan(x) ? isnan(stored) : x == stored && !signbit(x) == !signbit(stored);
  }
  x = isnan(x) ? 0 : x;
  if (is_curved)
    x = x < 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1 / 2.4) - 0.055;
  if (type->is_normalised)
    x = is_curved ? x * type->most : rintf((float)x * (float)type->most);
  return fabs(fmin(fmax(x, type->least), type->most) - stored) <= (is_curved ? 0.501 : 0);
}

bool encodes(cl_image_format format, const double colour[4], const unsigned char *pixel) {
  const char *stored = order_of(format)->stored, *names = "rgba";
  bool is_right = true;
  for (size_t i = 0; stored[i]; i++)
    is_right &= encodes_channel(type_of(format), is_srgb(format) && stored[i] != 'a',
                                colour[strchr(names, stored[i]) - names],
                                stored_value(type_of(format), pixel, i));
  return is_right;
}

struct taps {
  double index[2], weight[2];
};

static struct taps find_taps(struct sampler sampler, float s, int size) {
  if (sampler.addressing == CL_ADDRESS_REPEAT)
    s -= floorf(s);
  if (sampler.addressing == CL_ADDRESS_MIRRORED_REPEAT)
    s = fabsf(s - 2 * rintf(s / 2));
  bool is_linear = sampler.filter == CL_FILTER_LINEAR;
  double u = (sampler.is_normalised ? s * (float)size : s) - (is_linear ? 0.5 : 0);
  double weight = is_linear ? u - floor(u) : 0;
  struct taps taps = {{floor(u), floor(u) + 1}, {1 - weight, weight}};
  for (int i = 0; i < 2 && sampler.addressing != CL_ADDRESS_CLAMP; i++)
    taps.index[i] = sampler.addressing == CL_ADDRESS_REPEAT
                        ? fmod(taps.index[i] + size, size)
                        : fmin(fmax(taps.index[i], 0), size - 1);
  return taps;
}

void sample(const struct image *image, struct sampler sampler, const float *at, double colour[4]) {
  struct taps taps[3] = {{{0}, {1}}, {{0}, {1}}, {{0}, {1}}};
  for (int axis = 0; axis < image->axes; axis++)
    taps[axis] = find_taps(sampler, at[axis], image->size[axis]);
  if (image->is_array)
    taps[2].index[0] = fmin(fmax(rintf(at[image->axes]), 0), image->size[2] - 1);
  memset(colour, 0, 4 * sizeof *colour);
  for (int corner = 0; corner < 8; corner++) {
    double weight = 1, index = 0, texel[4];
    bool is_inside = true;
    for (int axis = 3; axis--;) {
      double own = taps[axis].index[corner >> axis & 1];
      weight *= taps[axis].weight[corner >> axis & 1];
      is_inside &= own >= 0 && own < image->size[axis];
      index = index * image->size[axis] + own;
    }
    decode(image->format,
           is_inside ? image->bytes + (size_t)index * pixel_bytes(image->format) : NULL, texel);
    for (int i = 0; i < 4; i++)
      colour[i] += weight * texel[i];
  }
}
