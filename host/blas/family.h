// A family is one set of kernels, shaped for a kind of device, and the plans that launch them.
// Its functions add steps to a job that has not failed, for operands that are checked already.
#ifndef DEMICL_FAMILY_H
#define DEMICL_FAMILY_H

#include "operands.h"

// c is column-major and not empty. When the product is not to be read, k and alpha are both 0; in a
// list, that is for the kernel to tell from each item's alpha.
struct gemm {
  struct gemm_shape shape;
  struct number alpha, beta;
  cl_mem a, b, c;
  cl_mem items; // struct batch_item, or NULL
};

// How to launch the kernels that both families share: ramp.cl and convert.cl.
struct elementwise_plan {
  int lanes;
  index_t run;
  struct grid grid;
};

struct family {
  // The length may be 0.
  void (*nrm2)(struct job *job, struct vector x, struct element result);
  void (*dot)(struct job *job, struct vector x, struct vector y, struct element result);
  // a has rows. When it is not to be read, it has no columns and alpha is 0.
  void (*gemv)(struct job *job, struct number alpha, struct matrix a, struct vector x,
               struct number beta, struct vector y);
  // a is column-major and not empty.
  void (*ger)(struct job *job, struct number alpha, struct vector x, struct vector y,
              struct matrix a);
  void (*gemm)(struct job *job, const struct gemm *gemm);
  struct elementwise_plan (*plan_elementwise)(const struct job *job, index_t length);
};

// What a kernel is built for besides its precision: LANES in a vector, or a GROUP's size.
struct width {
  const char *macro;
  index_t value;
};

struct kernel_name name_kernel(const struct job *job, const char *source, const char *function,
                               struct width width);

// A single work-group writes the result itself. Several write to `partial`, for a second step.
struct reduction {
  index_t groups;
  cl_mem partial;
};

// Takes room for `most_groups`, so that one scratch buffer serves every length.
struct reduction start_reduction(struct job *job, index_t groups, index_t most_groups);
// `function` is in the same program as `name`.
void finish_reduction(struct job *job, struct kernel_name name, const char *function,
                      struct grid one_group, struct reduction plan, struct element result);

// The best tier that a device and this build have, before its driver has seen any kernel.
demicl_tier best_gpu_tier(cl_device_id device);

extern const struct family cpu_family, gpu_family;

#endif
