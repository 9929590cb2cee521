// The kernels of check-pixels. The build defines IMAGE, its number of COORDINATES, and for its type
// those of ROWS, LAYERS, VOLUME, DEPTH and UNSAMPLED that hold.
#if COORDINATES == 1
#define AT(v) (v).x
#elif COORDINATES == 2
#define AT(v) (v).xy
#else
#define AT(v) (v)
#endif

#ifdef DEPTH
#define READ_REALS(...) (float4)(read_imagef(__VA_ARGS__), 0, 0, 1)
#define REALS(colour) (colour).x
#else
#define READ_REALS read_imagef
#define REALS(colour) (colour)
#endif

#ifdef IMAGE
static int4 own_place(void) {
  return (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0);
}

// The range may be wider than the image.
kernel void reals(read_only IMAGE in, write_only IMAGE out, global float4 *read,
                  global const float4 *written) {
  read[get_global_linear_id()] = READ_REALS(in, AT(own_place()));
  write_imagef(out, AT(own_place()), REALS(written[get_global_linear_id()]));
}

#ifndef DEPTH
kernel void ints(read_only IMAGE in, write_only IMAGE out, global int4 *read,
                 global const int4 *written) {
  read[get_global_linear_id()] = read_imagei(in, AT(own_place()));
  write_imagei(out, AT(own_place()), written[get_global_linear_id()]);
}

kernel void uints(read_only IMAGE in, write_only IMAGE out, global uint4 *read,
                  global const uint4 *written) {
  read[get_global_linear_id()] = read_imageui(in, AT(own_place()));
  write_imageui(out, AT(own_place()), written[get_global_linear_id()]);
}
#endif

kernel void describe(write_only IMAGE image, global int *said) {
  said[0] = get_image_channel_order(image);
  said[1] = get_image_channel_data_type(image);
  said[2] = get_image_width(image);
  said[3] = said[4] = 1;
#ifdef ROWS
  said[3] = get_image_dim(image).x == said[2] && get_image_dim(image).y == get_image_height(image)
                ? get_image_height(image)
                : 0;
#endif
#ifdef VOLUME
  said[4] = all(get_image_dim(image).zw == (int2)(get_image_depth(image), 0))
                ? get_image_depth(image)
                : 0;
#endif
#ifdef LAYERS
  said[4] = (int)get_image_array_size(image);
#endif
}

#ifndef UNSAMPLED
// It stays a function, so the compiler must follow its arguments there.
__attribute__((noinline)) static float4 apart(read_only IMAGE image, sampler_t sampler, float4 at) {
  return READ_REALS(image, sampler, AT(at));
}

// In the order of the tester's table. The first three take coordinates in pixels.
kernel void sample(read_only IMAGE image, global const float4 *places, global float4 *read,
                   sampler_t edge, sampler_t border, sampler_t border_linear, sampler_t edge_linear,
                   sampler_t repeat, sampler_t repeat_linear, sampler_t mirror,
                   sampler_t mirror_linear) {
  const sampler_t own = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  float4 at = places[2 * get_global_id(0)], normalised = places[2 * get_global_id(0) + 1];
  int4 whole = convert_int4_sat(at);
  read += 11 * get_global_id(0);
  read[0] = READ_REALS(image, edge, AT(at));
  read[1] = apart(image, border, at);
  read[2] = READ_REALS(image, border_linear, AT(at));
  read[3] = READ_REALS(image, edge_linear, AT(normalised));
  read[4] = READ_REALS(image, repeat, AT(normalised));
  read[5] = READ_REALS(image, repeat_linear, AT(normalised));
  read[6] = apart(image, mirror, normalised);
  read[7] = READ_REALS(image, mirror_linear, AT(normalised));
  read[8] = READ_REALS(image, own, AT(normalised));
  read[9] = READ_REALS(image, edge, AT(whole));
  read[10] = READ_REALS(image, border, AT(whole));
}
#endif
#endif
