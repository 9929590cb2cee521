// Integer coordinates take no filter, and are never normalised.
HELPER float4 reals(uint facts, image_t image, uint sampler, VEC(int) at) {
  place p = place_of(at);
  return demicl_image_real_texel(facts, image, sampler, p.x, p.y, p.z);
}

HELPER uint4 integers(uint facts, image_t image, uint sampler, VEC(int) at) {
  place p = place_of(at);
  return demicl_image_integer_texel(facts, image, sampler, p.x, p.y, p.z);
}

HELPER float4 reals(uint facts, image_t image, uint sampler, VEC(float) at) {
  return demicl_image_sample_reals(facts, image, sampler, padded(at));
}

HELPER uint4 integers(uint facts, image_t image, uint sampler, VEC(float) at) {
  return demicl_image_sample_integers(facts, image, sampler, padded(at));
}

#define COORDINATES VEC(int)
#include "image/read_results.inc"
#undef COORDINATES

#define COORDINATES VEC(float)
#include "image/read_results.inc"
#undef COORDINATES
