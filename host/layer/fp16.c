// The layer that reports cl_khr_fp16.
#include "layer.h"

static cl_int CL_API_CALL get_device_info(cl_device_id device, cl_device_info what, size_t capacity,
                                          void *value, size_t *size) {
  static const char *const extensions[] = {"cl_khr_fp16", NULL};
  static const cl_device_fp_config config =
      CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
  struct reply reply = {capacity, value, size};

  if (what == CL_DEVICE_EXTENSIONS && is_pocl_cpu(device))
    return answer_with_words(reply, device, what, extensions);
  if (what == CL_DEVICE_EXTENSIONS_WITH_VERSION && is_pocl_cpu(device))
    return answer_with_versions(reply, device, what, extensions, CL_MAKE_VERSION(1, 0, 0));
  if (what == CL_DEVICE_HALF_FP_CONFIG && is_pocl_cpu(device))
    return answer(reply, &config, sizeof config);
  // Halves are computed as floats, so as many fit in a vector.
  if (what == CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF && is_pocl_cpu(device))
    what = CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT;
  if (what == CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF && is_pocl_cpu(device))
    what = CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT;
  return next->clGetDeviceInfo(device, what, capacity, value, size);
}

const char layer_name[] = "demicl cl_khr_fp16";
const cl_icd_dispatch layer_dispatch = {.clGetDeviceInfo = get_device_info};
