// A block holds element 0 of every lane, then element 1, and so on. Undefines its parameters.

BUILTIN VEC(TYPE) VEC(JOIN(intel_sub_group_block_read, TYPE_SUFFIX))(const global TYPE *block) {
  VEC(TYPE) x;
#pragma unroll
  for (uint i = 0; i < WIDTH; i++)
    ((private TYPE *)&x)[i] = block[i * demicl_lanes() + demicl_lane()];
  return x;
}

BUILTIN void VEC(JOIN(intel_sub_group_block_write, TYPE_SUFFIX))(global TYPE *block, VEC(TYPE) x) {
#pragma unroll
  for (uint i = 0; i < WIDTH; i++)
    block[i * demicl_lanes() + demicl_lane()] = ((private TYPE *)&x)[i];
}

#undef TYPE
#undef TYPE_SUFFIX
