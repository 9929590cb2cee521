BY_FACTS float4 AT(read_imagef)(uint facts, image_t image, uint sampler, COORDINATES at) {
  uint4 channels = as_uint4(reals(facts, image, sampler, at));
  return as_float4(demicl_image_colour(facts, image, channels, as_uint(1.0F)));
}

// The image's type tells whether they are signed, so read_imageui is the same.
BY_FACTS uint4 AT(read_imagei)(uint facts, image_t image, uint sampler, COORDINATES at) {
  return demicl_image_colour(facts, image, integers(facts, image, sampler, at), 1);
}

BY_FACTS ushort4 AT(read_imageh)(uint facts, image_t image, uint sampler, COORDINATES at) {
  return __builtin_convertvector(to_half(AT(read_imagef)(facts, image, sampler, at)), ushort4);
}

BY_FACTS float AT(read_imagef_depth)(uint facts, image_t image, uint sampler, COORDINATES at) {
  return reals(facts, image, sampler, at).x;
}
