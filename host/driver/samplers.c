// Samplers are pocl's. A kernel gets one as the bits of OpenCL C's constants.
#include "hooks.h"
#include "kernel.h"
#include "registry.h"

// Each value has a higher bit too, so that none is NULL.
static struct registry samplers = EMPTY_REGISTRY;
enum { PRESENT = 1 << 16 };

static cl_sampler remember(cl_sampler sampler) {
  enum { NEAREST = 0x10, LINEAR = 0x20 };
  cl_uint is_normalised = 0, addressing = 0, filter = 0;
  if (!sampler)
    return NULL;
  pocl.api.clGetSamplerInfo(sampler, CL_SAMPLER_NORMALIZED_COORDS, sizeof(cl_uint), &is_normalised,
                            NULL);
  pocl.api.clGetSamplerInfo(sampler, CL_SAMPLER_ADDRESSING_MODE, sizeof(cl_uint), &addressing,
                            NULL);
  pocl.api.clGetSamplerInfo(sampler, CL_SAMPLER_FILTER_MODE, sizeof(cl_uint), &filter, NULL);
  uintptr_t bits = PRESENT | !!is_normalised | 2 * (addressing - CL_ADDRESS_NONE) |
                   (filter == CL_FILTER_LINEAR ? LINEAR : NEAREST);
  unregister(&samplers, sampler);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never used as an address.
  enter(&samplers, sampler, (void *)bits);
  return sampler;
}

cl_sampler create_sampler(cl_context context, cl_bool is_normalised, cl_addressing_mode addressing,
                          cl_filter_mode filter, cl_int *status) {
  return remember(pocl.api.clCreateSampler(context, is_normalised, addressing, filter, status));
}

cl_sampler create_sampler_with_properties(cl_context context,
                                          const cl_sampler_properties *properties, cl_int *status) {
  return remember(pocl.api.clCreateSamplerWithProperties(context, properties, status));
}

cl_int release_sampler(cl_sampler sampler) {
  cl_uint references = 0;
  pocl.api.clGetSamplerInfo(sampler, CL_SAMPLER_REFERENCE_COUNT, sizeof references, &references,
                            NULL);
  if (references == 1)
    unregister(&samplers, sampler);
  return pocl.api.clReleaseSampler(sampler);
}

uint64_t sampler_bits(cl_sampler sampler) {
  return (uintptr_t)look_up(&samplers, sampler) % PRESENT;
}
