// A row holds one element of every lane, and `at.x` counts bytes. Undefines its parameters.

BUILTIN VEC(TYPE) VEC(JOIN(intel_sub_group_block_read, TYPE_SUFFIX))(private void *image, int2 at) {
  VEC(TYPE) x;
  at.x += (int)(demicl_lane() * sizeof(TYPE));
#pragma unroll
  for (int i = 0; i < WIDTH; i++)
    ((private TYPE *)&x)[i] =
        (TYPE)demicl_image_load_bytes(IMAGE_2D << KIND_FACT, image, at.x, at.y + i, sizeof(TYPE));
  return x;
}

BUILTIN void VEC(JOIN(intel_sub_group_block_write, TYPE_SUFFIX))(private void *image, int2 at,
                                                                 VEC(TYPE) x) {
  at.x += (int)(demicl_lane() * sizeof(TYPE));
#pragma unroll
  for (int i = 0; i < WIDTH; i++)
    demicl_image_store_bytes(IMAGE_2D << KIND_FACT, image, at.x, at.y + i, sizeof(TYPE),
                             ((private TYPE *)&x)[i]);
}

#undef TYPE
#undef TYPE_SUFFIX
