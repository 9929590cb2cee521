// What our layers of the OpenCL loader share. Each makes pocl's CPU device report what the private
// pocl provides, and lets every other device pass through.
#ifndef DEMICL_LAYER_H
#define DEMICL_LAYER_H

#include <CL/cl_layer.h>
#include <stdbool.h>

// Each layer defines these. The loader fills the entries that stay NULL from the next layer.
extern const char layer_name[];
extern const cl_icd_dispatch layer_dispatch;

extern const cl_icd_dispatch *next;

// The caller's side of a clGet...Info call.
struct reply {
  size_t capacity;
  void *value;
  size_t *size;
};

cl_int answer(struct reply reply, const void *value, size_t size);

bool is_pocl_platform(cl_platform_id platform);
bool is_pocl_cpu(cl_device_id device);

// These answer with pocl's list, and then those of the names that it lacks. `names` ends with NULL.
cl_int answer_with_words(struct reply reply, cl_device_id device, cl_device_info what,
                         const char *const *names);
cl_int answer_with_versions(struct reply reply, cl_device_id device, cl_device_info what,
                            const char *const *names, cl_version version);

#endif
