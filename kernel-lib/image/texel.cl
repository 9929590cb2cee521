// Where a texel lies, and how each format holds it. The conversions are those of section 8.3 of the
// OpenCL C specification.
#include "image/image.h"
#include "image/srgb.h"

// A host's pointer need not be aligned.
typedef private ushort __attribute__((aligned(1))) loose_ushort;
typedef private uint __attribute__((aligned(1))) loose_uint;
typedef private uint2 __attribute__((aligned(1))) loose_uint2;
typedef private uint4 __attribute__((aligned(1))) loose_uint4;

HELPER bool is_srgb(int order) { return order == CLK_sRGBA || order == CLK_sBGRA; }

HELPER int channel_count(int order) {
  switch (order) {
  case CLK_R:
  case CLK_A:
  case CLK_INTENSITY:
  case CLK_LUMINANCE:
  case CLK_DEPTH:
    return 1;
  case CLK_RG:
  case CLK_RA:
    return 2;
  default:
    return 4;
  }
}

HELPER int channel_bits(int type) {
  switch (type) {
  case CLK_SNORM_INT8:
  case CLK_UNORM_INT8:
  case CLK_SIGNED_INT8:
  case CLK_UNSIGNED_INT8:
    return 8;
  case CLK_SIGNED_INT32:
  case CLK_UNSIGNED_INT32:
  case CLK_FLOAT:
    return 32;
  default:
    return 16;
  }
}

HELPER bool is_normalised(int type) { return type <= CLK_UNORM_INT16; }

HELPER bool is_signed(int type) {
  return type <= CLK_SNORM_INT16 || (type >= CLK_SIGNED_INT8 && type <= CLK_SIGNED_INT32);
}

HELPER uint channel_mask(int type) { return UINT_MAX >> (32 - channel_bits(type)); }

HELPER uint largest(int type) { return channel_mask(type) >> is_signed(type); }

HELPER int texel_bytes(uint facts, image_t image) {
  return channel_count(order_of(facts, image)) * channel_bits(type_of(facts, image)) / 8;
}

HELPER int clamped(int index, int size) {
  return __builtin_elementwise_max(__builtin_elementwise_min(index, size - 1), 0);
}

HELPER int slices(uint facts, image_t image) {
  return is_volume(facts) ? image->depth : image->layers;
}

HELPER private uchar *address(uint facts, image_t image, int x, int y, int z) {
private
  uchar *row = image->data;
  if (is_volume(facts) || is_array(facts))
    row += (long)z * image->slice_pitch;
  if (has_rows(facts))
    row += (long)y * image->row_pitch;
  return row + (long)x * texel_bytes(facts, image);
}

// An array's layer does not count.
HELPER bool is_inside(uint facts, image_t image, int x, int y, int z) {
  bool is_in_row = (uint)x < (uint)image->width,
       is_in_slice = !has_rows(facts) || (uint)y < (uint)image->height,
       is_in_volume = !is_volume(facts) || (uint)z < (uint)image->depth;
  return is_in_row & is_in_slice & is_in_volume;
}

// A texel is one access, so that neighbours are one vector and others one gather.
HELPER uint4 load_words(const private uchar *from, int bytes) {
  return bytes == 1   ? (uint4)(*from, 0, 0, 0)
         : bytes == 2 ? (uint4)(*(const loose_ushort *)from, 0, 0, 0)
         : bytes == 4 ? (uint4)(*(const loose_uint *)from, 0, 0, 0)
         : bytes == 8 ? (uint4)(*(const loose_uint2 *)from, 0, 0)
                      : *(const loose_uint4 *)from;
}

HELPER void store_words(uint4 words, private uchar *to, int bytes) {
  if (bytes == 1)
    *to = (uchar)words.x;
  else if (bytes == 2)
    *(loose_ushort *)to = (ushort)words.x;
  else if (bytes == 4)
    *(loose_uint *)to = words.x;
  else if (bytes == 8)
    *(loose_uint2 *)to = words.xy;
  else
    *(loose_uint4 *)to = words;
}

HELPER bool row_holds(uint facts, image_t image, int x, int count) {
  return (x >= 0) & (x <= image->width * texel_bytes(facts, image) - count);
}

// Beyond an edge, its texels repeat.
uint demicl_image_load_bytes(uint facts, image_t image, int x, int y, int count) {
  y = clamped(y, image->height);
  if (row_holds(facts, image, x, count))
    return load_words(address(facts, image, 0, y, 0) + x, count).x;
  int size = texel_bytes(facts, image);
  uint bytes = 0;
  for (int i = 0; i < count; i++) {
    int within = (x + i) & (size - 1), texel = clamped((x + i - within) / size, image->width);
    bytes |= (uint)address(facts, image, texel, y, 0)[within] << 8 * i;
  }
  return bytes;
}

void demicl_image_store_bytes(uint facts, image_t image, int x, int y, int count, uint bytes) {
  if ((uint)y >= (uint)image->height)
    return;
  if (row_holds(facts, image, x, count)) {
    store_words(bytes, address(facts, image, 0, y, 0) + x, count);
    return;
  }
  for (int i = 0; i < count; i++)
    if (row_holds(facts, image, x + i, 1))
      address(facts, image, 0, y, 0)[x + i] = (uchar)(bytes >> 8 * i);
}

HELPER uint4 unpacked(uint4 words, int type) {
  int bits = channel_bits(type);
  uint4 low = bits == 8    ? words.xxxx >> (uint4)(0, 8, 16, 24)
              : bits == 16 ? words.xxyy >> (uint4)(0, 16, 0, 16)
                           : words;
  return is_signed(type) ? as_uint4(as_int4(low << (32 - bits)) >> (32 - bits))
                         : low & channel_mask(type);
}

HELPER uint4 packed(uint4 channels, int type) {
  uint4 c = channels & channel_mask(type);
  return channel_bits(type) == 8    ? (uint4)(c.x | c.y << 8 | c.z << 16 | c.w << 24, 0, 0, 0)
         : channel_bits(type) == 16 ? (uint4)(c.x | c.y << 16, c.z | c.w << 16, 0, 0)
                                    : c;
}

// The nearest texel of the image is loaded in any case, so no coordinate is unsafe. In each format
// the border is the texel of zeros.
uint4 demicl_image_integer_texel(uint facts, image_t image, uint sampler, int x, int y, int z) {
  uint4 words = load_words(address(facts, image, clamped(x, image->width),
                                   clamped(y, image->height), clamped(z, slices(facts, image))),
                           texel_bytes(facts, image));
  bool is_kept =
      addressing(facts, sampler) != CLK_ADDRESS_CLAMP || is_inside(facts, image, x, y, z);
  return unpacked(words & -(uint)is_kept, type_of(facts, image));
}

// For each of the four divisors, the largest value times the reciprocal is exactly 1.
float4 demicl_image_real_texel(uint facts, image_t image, uint sampler, int x, int y, int z) {
  uint4 channels = demicl_image_integer_texel(facts, image, sampler, x, y, z);
  int type = type_of(facts, image);
  if (!is_normalised(type))
    return type == CLK_HALF_FLOAT ? from_half(channels) : as_float4(channels);
  int4 steps = as_int4(channels);
  if (is_signed(type))
    steps = __builtin_elementwise_max(steps, (int4) - (int)largest(type));
  float4 c = __builtin_convertvector(steps, float4) * (1 / (float)largest(type));
  return is_srgb(order_of(facts, image))
             ? (float4)(from_srgb(c.x), from_srgb(c.y), from_srgb(c.z), c.w)
             : c;
}

uint4 demicl_image_colour(uint facts, image_t image, uint4 channels, uint one) {
  switch (order_of(facts, image)) {
  case CLK_R:
  case CLK_DEPTH:
    return (uint4)(channels.x, 0, 0, one);
  case CLK_A:
    return (uint4)(0, 0, 0, channels.x);
  case CLK_INTENSITY:
    return channels.xxxx;
  case CLK_LUMINANCE:
    return (uint4)(channels.xxx, one);
  case CLK_RG:
    return (uint4)(channels.xy, 0, one);
  case CLK_RA:
    return (uint4)(channels.x, 0, 0, channels.y);
  case CLK_BGRA:
  case CLK_sBGRA:
    return channels.zyxw;
  case CLK_ARGB:
    return channels.yzwx;
  case CLK_ABGR:
    return channels.wzyx;
  default:
    return channels;
  }
}

HELPER uint4 channels_of(uint4 colour, int order) {
  switch (order) {
  case CLK_A:
    return colour.wwww;
  case CLK_RA:
    return colour.xwww;
  case CLK_BGRA:
  case CLK_sBGRA:
    return colour.zyxw;
  case CLK_ARGB:
    return colour.wxyz;
  case CLK_ABGR:
    return colour.wzyx;
  default:
    return colour;
  }
}

// Outside the image it does nothing, on which programs that round their range up rely.
HELPER void store(uint facts, image_t image, int x, int y, int z, uint4 colour) {
  uint4 words = packed(channels_of(colour, order_of(facts, image)), type_of(facts, image));
private
  uchar *to = address(facts, image, x, y, is_array(facts) ? clamped(z, image->layers) : z);
  if (is_inside(facts, image, x, y, z))
    store_words(words, to, texel_bytes(facts, image));
}

// It goes by the image's type, since SPIR-V does not tell write_imagei from write_imageui.
void demicl_image_store_integers(uint facts, image_t image, int x, int y, int z, uint4 colour) {
  int type = type_of(facts, image);
  uint4 most = largest(type);
  int4 at_least = __builtin_elementwise_max(as_int4(colour), as_int4(~most));
  store(facts, image, x, y, z,
        is_signed(type) ? as_uint4(__builtin_elementwise_min(at_least, as_int4(most)))
                        : __builtin_elementwise_min(colour, most));
}

// The nearest step is in the low bits. A NaN becomes 0.
HELPER uint4 to_steps(float4 c, int order, int type) {
  const float rounder = 0x1.8p23F;
  float most = (float)largest(type), least = -most - 1;
  c = c > 1 ? 1.0F : c;
  if (is_srgb(order))
    c = (float4)(to_srgb(c.x), to_srgb(c.y), to_srgb(c.z), c.w);
  c *= most;
  c = is_signed(type) ? (c > least ? c : c < 0 ? least : 0.0F) : (c > 0 ? c : 0.0F);
  return as_uint4(c + rounder);
}

void demicl_image_store_reals(uint facts, image_t image, int x, int y, int z, float4 colour) {
  int type = type_of(facts, image);
  store(facts, image, x, y, z,
        is_normalised(type)      ? to_steps(colour, order_of(facts, image), type)
        : type == CLK_HALF_FLOAT ? to_half(colour)
                                 : as_uint4(colour));
}
