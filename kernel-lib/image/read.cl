// read_image: addressing and filtering, as in section 8.2 of the OpenCL C specification. A read
// without a sampler comes with one of no bits.
#include "image/image.h"

// Along one axis: the texel, or for the linear filter the two and the second one's weight.
typedef struct {
  int first, second;
  float weight;
} taps;

typedef struct {
  taps x, y, z;
} footprint;

HELPER bool is_linear(uint facts, uint sampler) {
  return sampler_bits(facts, sampler) & CLK_FILTER_LINEAR;
}

// What lies beyond the edges is left to the texel's own load.
HELPER taps find_taps(uint facts, uint sampler, float s, int size) {
  int mode = addressing(facts, sampler);
  if (mode == CLK_ADDRESS_REPEAT)
    s -= floor(s);
  if (mode == CLK_ADDRESS_MIRRORED_REPEAT)
    s = ABS(s - 2 * rint(0.5F * s));
  if (sampler_bits(facts, sampler) & CLK_NORMALIZED_COORDS_TRUE)
    s *= (float)size;
  s = between(is_linear(facts, sampler) ? s - 0.5F : s, -2, (float)size);
  int first = (int)floor(s), second = first + 1;
  if (mode == CLK_ADDRESS_REPEAT) {
    first = first < 0 ? size - 1 : first < size ? first : 0;
    second = second < size ? second : 0;
  }
  return (taps){first, second, s - floor(s)};
}

HELPER footprint footprint_of(uint facts, image_t image, uint sampler, float4 at) {
  taps layer = {(int)rint(between(at.z, 0, (float)image->layers)), 0, 0};
  return (footprint){find_taps(facts, sampler, at.x, image->width),
                     find_taps(facts, sampler, at.y, image->height),
                     is_array(facts) ? layer : find_taps(facts, sampler, at.z, image->depth)};
}

HELPER float4 padded(float at) { return at; }

HELPER float4 padded(float2 at) { return at.xyyy; }

HELPER float4 padded(float4 at) { return at; }

HELPER float4 blend(float4 first, float4 second, float weight) {
#pragma OPENCL FP_CONTRACT ON
  return first * (1 - weight) + second * weight;
}

HELPER float4 filter_row(uint facts, image_t image, uint sampler, taps x, int y, int z) {
  return blend(demicl_image_real_texel(facts, image, sampler, x.first, y, z),
               demicl_image_real_texel(facts, image, sampler, x.second, y, z), x.weight);
}

HELPER float4 filter_slice(uint facts, image_t image, uint sampler, footprint at, int z) {
  float4 first = filter_row(facts, image, sampler, at.x, at.y.first, z);
  return has_rows(facts)
             ? blend(first, filter_row(facts, image, sampler, at.x, at.y.second, z), at.y.weight)
             : first;
}

BY_FACTS float4 demicl_image_sample_reals(uint facts, image_t image, uint sampler, float4 where) {
  footprint at = footprint_of(facts, image, sampler, where);
  if (!is_linear(facts, sampler))
    return demicl_image_real_texel(facts, image, sampler, at.x.first, at.y.first, at.z.first);
  float4 first = filter_slice(facts, image, sampler, at, at.z.first);
  return is_volume(facts)
             ? blend(first, filter_slice(facts, image, sampler, at, at.z.second), at.z.weight)
             : first;
}

BY_FACTS uint4 demicl_image_sample_integers(uint facts, image_t image, uint sampler, float4 where) {
  footprint at = footprint_of(facts, image, sampler, where);
  return demicl_image_integer_texel(facts, image, sampler, at.x.first, at.y.first, at.z.first);
}

#define COORDINATES_BODY "image/read.inc"
#include "image/each_coordinates.h"
