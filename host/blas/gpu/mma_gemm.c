// Chooses the tile of the gemm on mma.sync.
#include "gpu.h"

extern const char gpu_mma_gemm_source[];

enum { MMA_GROUP = 128 };

struct kernel_name mma_name(demicl_type type, int side, bool a_along, bool b_along) {
  struct kernel_name name = {.source = gpu_mma_gemm_source, .function = "gemm"};
  define_macro(&name, "PRECISION", type);
  define_macro(&name, "SIDE", side);
  define_macro(&name, "A_ALONG_K", a_along);
  define_macro(&name, "B_ALONG_K", b_along);
  return name;
}

bool mma_gemm(struct job *job, const struct gemm *gemm) {
  const struct gemm_shape *shape = &gemm->shape;
  bool is_large = least(shape->m, shape->n) > 64 &&
                  count_tiles(*shape, 128, 128) >= job->handle->traits.compute_units;
  int side = is_large ? 128 : greatest(shape->m, shape->n) > 32 ? 64 : 32;
  struct kernel_name name = mma_name(job->type, side, a_along_k(shape), b_along_k(shape));
  if (gemm->c_is_wide)
    define_macro(&name, "WIDE_C", 1);
  if (gemm->c_is_wide ||
      (shape->c.first | shape->c.column_step | shape->c.batch_step) % per_pack(job->type))
    define_macro(&name, "BY_ROWS", 1);
  bool accepted = driver_accepts(job, DEMICL_TIER_MMA, name);
  const struct argument arguments[] = {ARGUMENT(gemm->shape),       NUMBER_ARGUMENT(gemm->alpha),
                                       ARGUMENT(gemm->a),           ARGUMENT(gemm->b),
                                       NUMBER_ARGUMENT(gemm->beta), ARGUMENT(gemm->c),
                                       ARGUMENT(gemm->items)};
  if (accepted)
    ADD_STEP(job, name, gpu_grid(count_tiles(*shape, side, side), MMA_GROUP), arguments);
  return accepted;
}
