BY_FACTS void AT(write_imagef)(uint facts, image_t image, COORDINATES at, float4 colour) {
  place p = place_of(at);
  demicl_image_store_reals(facts, image, p.x, p.y, p.z, colour);
}

// write_imageui is the same.
BY_FACTS void AT(write_imagei)(uint facts, image_t image, COORDINATES at, uint4 colour) {
  place p = place_of(at);
  demicl_image_store_integers(facts, image, p.x, p.y, p.z, colour);
}

BY_FACTS void AT(write_imageh)(uint facts, image_t image, COORDINATES at, ushort4 colour) {
  AT(write_imagef)(facts, image, at, from_half(__builtin_convertvector(colour, uint4)));
}

BY_FACTS void AT(write_imagef_depth)(uint facts, image_t image, COORDINATES at, float depth) {
  AT(write_imagef)(facts, image, at, depth);
}
