// Which tier of gemm runs, and the fall from one that the driver rejects to the next.
#include "gpu.h"

#include <CL/cl_ext.h>
#include <stdio.h>

extern const char gpu_mma_gemm_source[];

enum { MMA_GROUP = 128 };

demicl_tier best_gpu_tier(cl_device_id device) {
  cl_uint major = 0, minor = 0;
  // Other vendors' drivers refuse these queries.
  if (clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, sizeof major, &major, NULL) !=
          CL_SUCCESS ||
      clGetDeviceInfo(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, sizeof minor, &minor, NULL) !=
          CL_SUCCESS ||
      major < 8)
    return DEMICL_TIER_PORTABLE;
  // Later architectures do not have wgmma.
  return major == 9 && minor == 0 && hopper_kernels[0] ? DEMICL_TIER_WGMMA : DEMICL_TIER_MMA;
}

// A lack of memory says nothing about the tier, so it is the only failure that is passed on.
static demicl_status try_kernel(demicl_handle *handle, demicl_tier tier, struct kernel_name name) {
  cl_kernel kernel;
  demicl_status status = find_kernel(handle, name, &kernel);
  if (status == DEMICL_SUCCESS || status == DEMICL_OUT_OF_MEMORY)
    return status;
  handle->tier = (demicl_tier)(tier - 1);
  return DEMICL_SUCCESS;
}

bool driver_accepts(struct job *job, demicl_tier tier, struct kernel_name name) {
  if (!failed(job))
    job->status = try_kernel(job->handle, tier, name);
  return !failed(job) && job->handle->tier >= tier;
}

static struct kernel_name mma_name(int side, bool a_along, bool b_along) {
  struct kernel_name name = {.source = gpu_mma_gemm_source, .function = "gemm"};
  snprintf(name.options, sizeof name.options,
           "-w -DPRECISION=0 -DSIDE=%d -DA_ALONG_K=%d -DB_ALONG_K=%d", side, a_along, b_along);
  return name;
}

static index_t square_tiles(const struct gemm_shape *shape, int side) {
  return shape->count * divide_up(shape->m, side) * divide_up(shape->n, side);
}

static bool mma_gemm(struct job *job, const struct gemm *gemm) {
  const struct gemm_shape *shape = &gemm->shape;
  bool is_large = least(shape->m, shape->n) > 64 &&
                  square_tiles(shape, 128) >= job->handle->traits.compute_units;
  int side = is_large ? 128 : greatest(shape->m, shape->n) > 32 ? 64 : 32;
  struct kernel_name name = mma_name(side, a_along_k(shape), b_along_k(shape));
  bool accepted = driver_accepts(job, DEMICL_TIER_MMA, name);
  const struct argument arguments[] = {ARGUMENT(gemm->shape),       NUMBER_ARGUMENT(gemm->alpha),
                                       ARGUMENT(gemm->a),           ARGUMENT(gemm->b),
                                       NUMBER_ARGUMENT(gemm->beta), ARGUMENT(gemm->c),
                                       ARGUMENT(gemm->items)};
  if (accepted)
    ADD_STEP(job, name, gpu_grid(square_tiles(shape, side), MMA_GROUP), arguments);
  return accepted;
}

void gpu_gemm(struct job *job, const struct gemm *gemm) {
  if (job->handle->tier == DEMICL_TIER_WGMMA && hopper_gemm(job, gemm))
    return;
  if (job->handle->tier >= DEMICL_TIER_MMA && job->type == DEMICL_HALF && mma_gemm(job, gemm))
    return;
  portable_gemm(job, gemm);
}

demicl_status demicl_get_tier(demicl_handle *handle, demicl_tier *tier) {
  if (!handle || !tier)
    return report(DEMICL_INVALID_ARGUMENT, "%s: is NULL", handle ? "tier" : "handle");
  demicl_status status = DEMICL_SUCCESS;
  pthread_mutex_lock(&handle->lock);
  if (handle->tier == DEMICL_TIER_WGMMA)
    status = try_kernel(handle, DEMICL_TIER_WGMMA, hopper_name(hopper_kernels[0], 1));
  if (handle->tier == DEMICL_TIER_MMA)
    status = try_kernel(handle, DEMICL_TIER_MMA, mma_name(64, false, true));
  if (status == DEMICL_SUCCESS)
    *tier = handle->tier;
  pthread_mutex_unlock(&handle->lock);
  return status;
}
