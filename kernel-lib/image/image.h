// What the image functions share. host/compiler turns each call of a builtin into one of
// demicl_image_NAME, whatever the image's type and access qualifier.
#ifndef DEMICL_IMAGE_H
#define DEMICL_IMAGE_H

#include "builtin.h"
#include "image/facts.h"

// pocl's dev_image_t, and the driver's struct image_view. The layers of an array are its slices.
typedef const private struct image {
private
  uchar *data;
  int width, height, depth, layers, row_pitch, slice_pitch, mip_levels, samples;
  int order, type, channels, channel_bytes;
} *image_t;

// It stays apart until the compiler has cut it down to the facts.
#define BY_FACTS __attribute__((noinline))
// The name of a builtin, for the COORDINATES that are set.
#define AT(name) JOIN(demicl_image_##name##_, COORDINATES)

// Builtins of other families.
#define OTHER __attribute__((overloadable))
OTHER float floor(float x);
OTHER float rint(float x);
OTHER float vload_half(size_t offset, const private half *from);
OTHER void vstore_half_rte(float x, size_t offset, private half *to);

typedef struct {
  int x, y, z;
} place;

// texel.cl. A texel has its channels in the order of memory, and may lie outside the image.
BY_FACTS float4 demicl_image_real_texel(uint facts, image_t image, uint sampler, int x, int y,
                                        int z);
BY_FACTS uint4 demicl_image_integer_texel(uint facts, image_t image, uint sampler, int x, int y,
                                          int z);
BY_FACTS void demicl_image_store_reals(uint facts, image_t image, int x, int y, int z,
                                       float4 colour);
BY_FACTS void demicl_image_store_integers(uint facts, image_t image, int x, int y, int z,
                                          uint4 colour);
// 1, 2 or 4 bytes of a row, whatever its format. `x` counts bytes.
BY_FACTS uint demicl_image_load_bytes(uint facts, image_t image, int x, int y, int count);
BY_FACTS void demicl_image_store_bytes(uint facts, image_t image, int x, int y, int count,
                                       uint bytes);
// The colour of such channels. `one` is what a missing alpha reads as.
BY_FACTS uint4 demicl_image_colour(uint facts, image_t image, uint4 channels, uint one);

HELPER int fact(uint facts, int which) { return (int)(facts >> which) & FACT_MASK; }

HELPER int order_of(uint facts, image_t image) {
  return fact(facts, ORDER_FACT) ? (CLK_R & ~FACT_MASK) | fact(facts, ORDER_FACT) : image->order;
}

HELPER int type_of(uint facts, image_t image) {
  return fact(facts, TYPE_FACT) ? (CLK_FLOAT & ~FACT_MASK) | fact(facts, TYPE_FACT) : image->type;
}

HELPER int sampler_bits(uint facts, uint sampler) {
  return fact(facts, SAMPLER_FACT) ? fact(facts, SAMPLER_FACT) : (int)sampler;
}

HELPER int addressing(uint facts, uint sampler) {
  return sampler_bits(facts, sampler) & (CLK_ADDRESS_REPEAT | CLK_ADDRESS_MIRRORED_REPEAT);
}

HELPER bool has_rows(uint facts) { return fact(facts, KIND_FACT) >= IMAGE_2D; }

HELPER bool is_volume(uint facts) { return fact(facts, KIND_FACT) == IMAGE_3D; }

HELPER bool is_array(uint facts) {
  return fact(facts, KIND_FACT) == IMAGE_1D_ARRAY || fact(facts, KIND_FACT) == IMAGE_2D_ARRAY;
}

// An array's layer is the last coordinate, and becomes z.
HELPER place place_of(int at) { return (place){at, 0, 0}; }

HELPER place place_of(int2 at) { return (place){at.x, at.y, at.y}; }

HELPER place place_of(int4 at) { return (place){at.x, at.y, at.z}; }

// A NaN becomes `least`.
HELPER float between(float x, float least, float most) {
  x = x > least ? x : least;
  return x < most ? x : most;
}

// A channel at a time, which is the form that widens.
HELPER float from_half(uint bits) {
  ushort held = (ushort)bits;
  return vload_half(0, (const private half *)&held);
}

HELPER uint to_half(float x) {
  ushort held;
  vstore_half_rte(x, 0, (private half *)&held);
  return held;
}

HELPER float4 from_half(uint4 bits) {
  return (float4)(from_half(bits.x), from_half(bits.y), from_half(bits.z), from_half(bits.w));
}

HELPER uint4 to_half(float4 x) {
  return (uint4)(to_half(x.x), to_half(x.y), to_half(x.z), to_half(x.w));
}

#endif
