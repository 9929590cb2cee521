// Gives a product to the best tier that serves it.
#include "gpu.h"

static void real_or_portable_gemm(struct job *job, const struct gemm *gemm) {
  if (job->handle->tier == DEMICL_TIER_WGMMA && hopper_gemm(job, gemm))
    return;
  if (job->handle->tier >= DEMICL_TIER_MMA && is_narrow(job->type) && mma_gemm(job, gemm))
    return;
  portable_gemm(job, gemm);
}

// Column-major complex elements, as twice as many rows of reals.
static struct matrix_view parts_of(struct matrix_view view) {
  return (struct matrix_view){2 * view.first, 1, 2 * view.column_step, 0, 0};
}

// Van Zee's 1m method ("Implementing high-performance complex matrix multiplication via the 1m
// method", 2020). With i times each column of a written after it, the real product of the parts of
// a and b is the parts of c.
static void complex_by_real_gemm(struct job *job, const struct gemm *gemm) {
  const demicl_type type = job->type;
  const struct gemm_shape *shape = &gemm->shape;
  const struct number one = real_number(job, 1);
  struct matrix a = {gemm->a, shape->a, shape->m, shape->k};
  struct matrix b = {gemm->b, shape->b, shape->k, shape->n};

  // The real kernels take real scalars, so a complex alpha goes into the copy.
  const bool folds_alpha = gemm->alpha.scalar.imaginary != 0;
  struct matrix twins = scratch_matrix(job, type, shape->m, 2 * shape->k), firsts = twins;
  firsts.columns = shape->k;
  firsts.view.column_step *= 2;
  gpu_copy(job, &(struct copy){folds_alpha ? gemm->alpha : one, as_general(a), .to = firsts},
           twins.view.column_step);
  if (b.view.row_step != 1 || b.view.conjugate) {
    struct matrix columns = scratch_matrix(job, type, shape->k, shape->n);
    gpu_copy(job, &(struct copy){one, as_general(b), .to = columns}, 0);
    b = columns;
  }
  // A product with no terms applies a complex beta.
  const bool scales_first = gemm->beta.scalar.imaginary != 0;
  if (scales_first) {
    struct gemm scaling = *gemm;
    scaling.shape.k = scaling.shape.a_triangle = scaling.shape.b_triangle = 0;
    scaling.alpha = real_number(job, 0);
    portable_gemm(job, &scaling);
  }

  job->type = real_part(type);
  struct gemm real = {.shape = {2 * shape->m, shape->n, 2 * shape->k, 1, parts_of(twins.view),
                                parts_of(b.view), parts_of(shape->c), shape->c_triangle,
                                shape->a_triangle, shape->b_triangle, 1},
                      .alpha = real_number(job, folds_alpha ? 1 : gemm->alpha.scalar.real),
                      .beta = real_number(job, scales_first ? 1 : gemm->beta.scalar.real),
                      .a = twins.buffer,
                      .b = b.buffer,
                      .c = gemm->c};
  real_or_portable_gemm(job, &real);
  job->type = type;
}

// Only Hopper's real kernels are enough faster to pay for the copies.
static bool pays_to_go_real(const struct job *job, const struct gemm *gemm) {
  const struct gemm_shape *shape = &gemm->shape;
  const double most_copied = 1 << 30, least_work = 1 << 24;
  double m = (double)shape->m, n = (double)shape->n, k = (double)shape->k;
  return is_complex(job->type) && job->handle->tier == DEMICL_TIER_WGMMA && shape->count == 1 &&
         !gemm->items && least(shape->m, shape->n) >= 64 && m * n * k >= least_work &&
         (2 * m + n) * k * (double)element_size(job->type) <= most_copied;
}

void gpu_gemm(struct job *job, const struct gemm *gemm) {
  if (pays_to_go_real(job, gemm))
    complex_by_real_gemm(job, gemm);
  else
    real_or_portable_gemm(job, gemm);
}

demicl_status demicl_get_tier(demicl_handle *handle, demicl_tier *tier) {
  if (!handle || !tier)
    return report(DEMICL_INVALID_ARGUMENT, "%s: is NULL", handle ? "tier" : "handle");
  demicl_status status = DEMICL_SUCCESS;
  if (handle->tier == DEMICL_TIER_WGMMA)
    status = try_kernel(handle, DEMICL_TIER_WGMMA,
                        hopper_name(hopper_kernels[0], &(struct gemm_shape){.a.row_step = 1}));
  if (handle->tier == DEMICL_TIER_MMA)
    status = try_kernel(handle, DEMICL_TIER_MMA, mma_name(DEMICL_HALF, 64, false, true));
  if (status == DEMICL_SUCCESS)
    *tier = handle->tier;
  return status;
}
