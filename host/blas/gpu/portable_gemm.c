// Chooses the tiles of the portable gemm.
#include "gpu.h"

extern const char gpu_gemm_source[];

// As gemm.cl names them.
struct tiling {
  int items_m, items_n, item_m, item_n, depth;
};

static index_t tiles_of(const struct gemm_shape *shape, struct tiling tiling) {
  return count_tiles(*shape, tiling.items_m * tiling.item_m, tiling.items_n * tiling.item_n);
}

static bool fits(const struct job *job, struct tiling tiling) {
  size_t sides = (size_t)tiling.items_m * tiling.item_m + (size_t)tiling.items_n * tiling.item_n;
  size_t bytes = (sides * number_size(job->type) + (size_t)2 * PACK_BYTES) * 2 * tiling.depth;
  return (size_t)tiling.items_m * tiling.items_n <= job->handle->traits.largest_group &&
         bytes <= job->handle->traits.local_memory;
}

static struct tiling small_tiling(const struct job *job, int items) {
  struct tiling tiling = {items, items, 4, 4, number_size(job->type) == 4 ? 16 : 8};
  while (!fits(job, tiling) && tiling.items_m > 1) {
    tiling.depth = is_narrow(job->type) ? 8 : 4;
    // A side must hold a whole pack.
    if (tiling.items_m == 2 && is_narrow(job->type))
      tiling.item_m = tiling.item_n = 8;
    tiling.items_m = tiling.items_n = tiling.items_m / 2;
  }
  return tiling;
}

static bool suits(const struct job *job, const struct gemm_shape *shape, struct tiling large) {
  index_t units = greatest(job->handle->traits.compute_units, 32);
  return fits(job, large) && 2 * shape->m > (index_t)large.items_m * large.item_m &&
         2 * shape->n > (index_t)large.items_n * large.item_n &&
         4 * tiles_of(shape, large) >= 3 * units;
}

// Every tiling adds an element's products in the same order.
void portable_gemm(struct job *job, const struct gemm *gemm) {
  static const struct tiling large[] = {
      [DEMICL_HALF] = {16, 16, 8, 8, 16},          [DEMICL_FLOAT] = {16, 16, 8, 8, 16},
      [DEMICL_DOUBLE] = {16, 16, 8, 8, 8},         [DEMICL_COMPLEX_FLOAT] = {16, 16, 8, 8, 8},
      [DEMICL_COMPLEX_DOUBLE] = {16, 16, 8, 4, 4}, [DEMICL_BFLOAT16] = {16, 16, 8, 8, 16}};
  const struct gemm_shape *shape = &gemm->shape;
  bool is_large = suits(job, shape, large[job->type]);
  const bool is_swarm = is_swarm_of_products(shape, job->handle->traits.compute_units);
  struct tiling tiling = is_large ? large[job->type] : small_tiling(job, is_swarm ? 8 : 16);

  struct kernel_name name =
      name_kernel(job, gpu_gemm_source, "gemm", (struct width){"DEPTH", tiling.depth});
  define_macro(&name, "ITEMS_M", tiling.items_m);
  define_macro(&name, "ITEMS_N", tiling.items_n);
  define_macro(&name, "ITEM_M", tiling.item_m);
  define_macro(&name, "ITEM_N", tiling.item_n);
  if (job->handle->traits.type == CL_DEVICE_TYPE_GPU)
    define_macro(&name, "UNROLL_DEPTH", 1);
  if (is_large || is_swarm) {
    define_macro(&name, "A_ALONG_K", a_along_k(shape));
    define_macro(&name, "B_ALONG_K", b_along_k(shape));
  }
  if (gemm->c_is_wide)
    define_macro(&name, "WIDE_C", 1);
  const struct argument arguments[] = {ARGUMENT(gemm->shape),       NUMBER_ARGUMENT(gemm->alpha),
                                       ARGUMENT(gemm->a),           ARGUMENT(gemm->b),
                                       NUMBER_ARGUMENT(gemm->beta), ARGUMENT(gemm->c),
                                       ARGUMENT(gemm->items)};
  struct grid grid = gpu_grid(tiles_of(shape, tiling), (index_t)tiling.items_m * tiling.items_n);
  ADD_STEP(job, name, grid, arguments);
}
