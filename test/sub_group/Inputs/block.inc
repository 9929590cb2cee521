// A template over T, its functions' SUFFIX, and WIDTH, which is empty for a scalar.

// Reads a block, writes its complement behind it, and counts the wrong elements of both.
uint JOIN(check, SUFFIX, WIDTH)(global uint *scratch) {
  uint lane = get_sub_group_local_id(), size = get_max_sub_group_size(), wrong = 0;
  const uint N = sizeof(JOIN(T, WIDTH, )) / sizeof(T);
  // A write must be aligned to 16 bytes.
  const uint gap = max(N, 2u);
  global T *from = (global T *)scratch, *to = from + gap * size;
  for (uint k = 0; k <= gap + N; k++)
    from[lane + k * size] = pattern(lane + k * size);
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  JOIN(T, WIDTH, ) block = JOIN(intel_sub_group_block_read, SUFFIX, WIDTH)(from);
  JOIN(intel_sub_group_block_write, SUFFIX, WIDTH)(to, (JOIN(T, WIDTH, )) ~block);
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  for (uint k = 0; k < N; k++) {
    T wanted = pattern(lane + k * size);
    wrong += (((T *)&block)[k] != wanted) + (to[lane + k * size] != (T)~wanted);
  }
  wrong += to[lane + N * size] != (T)pattern(lane + (gap + N) * size);
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  return wrong;
}
#undef WIDTH
