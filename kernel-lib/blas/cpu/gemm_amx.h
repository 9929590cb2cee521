// The micro-kernel on AMX. Tiles 0 to 3 hold the sums, 4 and 5 columns of b, and 6 and 7 rows of a.
// It is assembly because pocl compiles for a CPU model, which need not list AMX.
#ifndef DEMICL_GEMM_AMX_H
#define DEMICL_GEMM_AMX_H

#define ON_TILES(...) __asm__ volatile(__VA_ARGS__ : "memory")
#define LOAD_TILE(tile, p, pitch) ON_TILES("tileloadd (%0,%1), %%tmm" #tile ::"r"(p), "r"(pitch))
#define STORE_TILE(tile, p, pitch)                                                                 \
  ON_TILES("tilestored %%tmm" #tile ", (%0,%1)" ::"r"(p), "r"(pitch))
// For data that is not to push b out of the first-level cache.
#define STREAM_TILE(tile, p) ON_TILES("tileloaddt1 (%0,%1), %%tmm" #tile ::"r"(p), "r"(64L))
#define MULTIPLY_TILES(sums, b, a) ON_TILES("tdpbf16ps %%tmm" #a ", %%tmm" #b ", %%tmm" #sums ::)

INLINE void start_unit(void) {
  struct __attribute__((aligned(64))) {
    uchar palette, reserved[15];
    ushort row_bytes[16];
    uchar rows[16];
  } configuration = {1, {0}, {64, 64, 64, 64, 64, 64, 64, 64}, {16, 16, 16, 16, 16, 16, 16, 16}};
  ON_TILES("ldtilecfg (%0)" ::"r"(&configuration));
}

// A thread that holds tiles makes each switch of context save them.
INLINE void stop_unit(void) { ON_TILES("tilerelease" ::); }

// Each load comes as early as its register is free. A square without lines is skipped.
INLINE void multiply_slabs(global const slab *a, int a_plane, bool loads_a, global const slab *b,
                           int b_plane, bool loads_b, bool has_lower, bool has_right) {
  if (loads_b)
    LOAD_TILE(4, (*b)[0][b_plane], 64L);
  if (loads_a)
    STREAM_TILE(6, (*a)[0][a_plane]);
  MULTIPLY_TILES(0, 4, 6);
  if (has_lower) {
    if (loads_a)
      STREAM_TILE(7, (*a)[1][a_plane]);
    MULTIPLY_TILES(1, 4, 7);
  }
  if (has_right) {
    if (loads_b)
      LOAD_TILE(5, (*b)[1][b_plane], 64L);
    MULTIPLY_TILES(2, 5, 6);
    if (has_lower)
      MULTIPLY_TILES(3, 5, 7);
  }
}

INLINE void multiply_tiles(private micro_tile result, struct carry carry,
                           private const struct panels *panels) {
  const long pitch = 2 * sizeof(lanes);
  if (carry.comes) {
    LOAD_TILE(0, carry.sums, pitch);
    LOAD_TILE(1, carry.sums + 1, pitch);
    LOAD_TILE(2, carry.sums + 32, pitch);
    LOAD_TILE(3, carry.sums + 33, pitch);
  } else {
    ON_TILES("tilezero %%tmm0; tilezero %%tmm1; tilezero %%tmm2; tilezero %%tmm3" ::);
  }
  global const slab *a = (global const slab *)panels->a, *b = (global const slab *)panels->b;
  const bool has_lower = panels->rows > 16, has_right = panels->columns > 16;
  for (index_t left = panels->depth; left > 0; left -= UNIT_DEPTH, a++, b++) {
    multiply_slabs(a, 0, true, b, 0, true, has_lower, has_right);
#if IS_HALF
    multiply_slabs(a, 0, false, b, 1, true, has_lower, has_right);
    multiply_slabs(a, 1, true, b, 1, false, has_lower, has_right);
    multiply_slabs(a, 1, false, b, 0, true, has_lower, has_right);
#endif
  }
  const size_t sums = carry.goes ? (size_t)carry.sums : (size_t)result;
  STORE_TILE(0, sums, pitch);
  STORE_TILE(1, sums + sizeof(lanes), pitch);
  STORE_TILE(2, sums + 32 * sizeof(lanes), pitch);
  STORE_TILE(3, sums + 33 * sizeof(lanes), pitch);
}

#endif
