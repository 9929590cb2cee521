// What the GPU family's plans share.
#ifndef DEMICL_GPU_H
#define DEMICL_GPU_H

#include "core/family.h"
#include "gpu/tile_count.h"

enum { PACK_BYTES = 16 };

static inline index_t per_pack(demicl_type type) {
  return PACK_BYTES / (index_t)element_size(type);
}

// A power of two, for the kernels whose work-groups need little local memory.
index_t gpu_group_size(const struct job *job);
static inline struct kernel_name name_grouped(const struct job *job, const char *source,
                                              const char *function) {
  return name_kernel(job, source, function, (struct width){"GROUP", gpu_group_size(job)});
}

// At least `groups` work-groups, which group_index() counts. The last few may be spare.
struct grid gpu_grid(index_t groups, index_t group_size);

// Whether a matrix of a product is contiguous along k.
static inline bool a_along_k(const struct gemm_shape *shape) { return shape->a.row_step != 1; }
static inline bool b_along_k(const struct gemm_shape *shape) { return shape->b.column_step != 1; }

// A batch that fills a card with work-groups of 32 x 32, one for each product.
static inline bool is_swarm_of_products(const struct gemm_shape *shape, unsigned compute_units) {
  return greatest(shape->m, shape->n) <= 32 && shape->count >= 4 * greatest(compute_units, 32);
}

// The best tier that a device and this build have, before its driver has seen any kernel.
demicl_tier best_gpu_tier(cl_device_id device);
// Builds a kernel of a tier. If the driver rejects it, the handle drops below that tier for good.
demicl_status try_kernel(demicl_handle *handle, demicl_tier tier, struct kernel_name name);
bool driver_accepts(struct job *job, demicl_tier tier, struct kernel_name name);

// As the family's copy. If `twin_step` is not 0, each element times i goes that much further on.
void gpu_copy(struct job *job, const struct copy *copy, index_t twin_step);

void gpu_gemm(struct job *job, const struct gemm *gemm);
void portable_gemm(struct job *job, const struct gemm *gemm);
// These return false, having added no step, for a product that is left to the lower tiers.
bool mma_gemm(struct job *job, const struct gemm *gemm);
bool hopper_gemm(struct job *job, const struct gemm *gemm);
struct kernel_name mma_name(demicl_type type, int side, bool a_along, bool b_along);

void gpu_trsv(struct job *job, struct structured a, struct vector x);
void gpu_triangular(struct job *job, enum triangular_operation operation, struct number alpha,
                    struct structured a, struct matrix b);
index_t gpu_triangular_order(const struct job *job, enum triangular_operation operation);

extern const struct family gpu_family;

// One tile of hopper/gemm.cl, as compile_ptx.py writes it.
struct hopper_kernel {
  demicl_type type;
  bool takes_pieces; // of floats, and has the last pair of layouts alone
  int rows, columns;
  int residents; // work-groups on each compute unit
  int group_size;
  const char *ptx[4]; // by 2 * a_along_k + b_along_k, and NULL for layouts that it lacks
};
// Ends with NULL, and has nothing else in a build without a new enough Clang.
extern const struct hopper_kernel *const hopper_kernels[];
static inline struct kernel_name hopper_name(const struct hopper_kernel *kernel,
                                             const struct gemm_shape *shape) {
  return (struct kernel_name){kernel->ptx[2 * a_along_k(shape) + b_along_k(shape)], "gemm",
                              .is_binary = true};
}

#endif
