// What the device and its kernels say about sub-groups.
#include "hooks.h"
#include "lowering.h"
#include "records.h"

#include <CL/cl_ext.h>
#include <string.h>

enum { MOST_DIMENSIONS = 3 };

static cl_int answer_size(struct reply reply, size_t value) {
  return answer(reply, &value, sizeof value);
}

static cl_int answer_most_sub_groups(struct reply reply, cl_device_id device) {
  size_t items = 0;
  next->clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof items, &items, NULL);
  cl_uint count = (cl_uint)((items + LEAST_LANES - 1) / LEAST_LANES);
  return answer(reply, &count, sizeof count);
}

cl_int get_device_info(cl_device_id device, cl_device_info what, size_t capacity, void *value,
                       size_t *size) {
  static const char *const extensions[] = {EXTENSIONS, NULL};
  static const char *const features[] = {"__opencl_c_subgroups", NULL};
  static const size_t sizes[] = {4, 8, 16, 32};
  static const cl_bool yes = CL_TRUE;
  struct reply reply = {capacity, value, size};

  if (what == CL_DEVICE_EXTENSIONS && is_pocl_cpu(device))
    return answer_with_words(reply, device, what, extensions);
  if (what == CL_DEVICE_EXTENSIONS_WITH_VERSION && is_pocl_cpu(device))
    return answer_with_versions(reply, device, what, extensions, CL_MAKE_VERSION(1, 0, 0));
  if (what == CL_DEVICE_OPENCL_C_FEATURES && is_pocl_cpu(device))
    return answer_with_versions(reply, device, what, features, CL_MAKE_VERSION(3, 0, 0));
  if (what == CL_DEVICE_MAX_NUM_SUB_GROUPS && is_pocl_cpu(device))
    return answer_most_sub_groups(reply, device);
  if (what == CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS && is_pocl_cpu(device))
    return answer(reply, &yes, sizeof yes);
  if (what == CL_DEVICE_SUB_GROUP_SIZES_INTEL && is_pocl_cpu(device))
    return answer(reply, sizes, sizeof sizes);
  return next->clGetDeviceInfo(device, what, capacity, value, size);
}

// `device` may be NULL, for the kernel's only one.
static bool runs_on_pocl_cpu(cl_kernel kernel, cl_device_id device) {
  cl_program program = NULL;
  if (!device && !next->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL))
    next->clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof device, &device, NULL);
  return device && is_pocl_cpu(device);
}

cl_int get_work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                           size_t capacity, void *value, size_t *size) {
  // cl_intel_required_subgroup_size asks for this. A CPU spills to its stack, which is not counted.
  static const cl_ulong spilled = 0;
  if (what == CL_KERNEL_SPILL_MEM_SIZE_INTEL && runs_on_pocl_cpu(kernel, device))
    return answer((struct reply){capacity, value, size}, &spilled, sizeof spilled);
  return next->clGetKernelWorkGroupInfo(kernel, device, what, capacity, value, size);
}

struct limits {
  size_t lanes, most_items, required_shape[MOST_DIMENSIONS];
};

static size_t product(const size_t *sizes, size_t count) {
  size_t items = 1;
  for (size_t i = 0; i < count; i++)
    items *= sizes[i];
  return items;
}

static size_t sub_groups_in(size_t items, struct limits limits) {
  return (items + limits.lanes - 1) / limits.lanes;
}

// How many sizes take up these bytes, or 0 if they cannot be a work-group's shape.
static size_t dimensions_in(size_t bytes) {
  return bytes % sizeof(size_t) || bytes > MOST_DIMENSIONS * sizeof(size_t)
             ? 0
             : bytes / sizeof(size_t);
}

// All zeros if no work-group has that many sub-groups.
static cl_int answer_shape(struct reply reply, size_t count, struct limits limits) {
  size_t dimensions = reply.value ? dimensions_in(reply.capacity) : MOST_DIMENSIONS;
  if (!dimensions)
    return CL_INVALID_VALUE;
  size_t shape[MOST_DIMENSIONS] = {count * limits.lanes, 1, 1};
  if (limits.required_shape[0])
    memcpy(shape, limits.required_shape, sizeof shape);
  size_t items = product(shape, MOST_DIMENSIONS);
  if (!count || items > limits.most_items || items != product(shape, dimensions) ||
      sub_groups_in(items, limits) != count)
    memset(shape, 0, sizeof shape);
  return answer(reply, shape, dimensions * sizeof *shape);
}

cl_int get_sub_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info what,
                          size_t input_size, const void *input, size_t capacity, void *value,
                          size_t *size) {
  if (!runs_on_pocl_cpu(kernel, device))
    return next->clGetKernelSubGroupInfo(kernel, device, what, input_size, input, capacity, value,
                                         size);
  size_t required = required_lanes(kernel);
  struct limits limits = {.lanes = required ? required : DEFAULT_LANES};
  cl_int status = next->clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE,
                                                 sizeof(size_t), &limits.most_items, NULL);
  if (status != CL_SUCCESS)
    return status;
  next->clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                 sizeof limits.required_shape, limits.required_shape, NULL);

  struct reply reply = {capacity, value, size};
  size_t inputs = input ? dimensions_in(input_size) : 0;
  switch (what) {
  case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
    return inputs ? answer_size(reply, limits.lanes) : CL_INVALID_VALUE;
  case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
    return inputs ? answer_size(reply, sub_groups_in(product(input, inputs), limits))
                  : CL_INVALID_VALUE;
  case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
    return inputs == 1 ? answer_shape(reply, *(const size_t *)input, limits) : CL_INVALID_VALUE;
  case CL_KERNEL_MAX_NUM_SUB_GROUPS:
    return answer_size(reply, sub_groups_in(limits.most_items, limits));
  case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
    return answer_size(reply, 0);
  case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL:
    return answer_size(reply, required);
  default:
    return CL_INVALID_VALUE;
  }
}

// pocl's own function would go round this layer.
void *get_function_address(cl_platform_id platform, const char *name) {
  if (name && strcmp(name, "clGetKernelSubGroupInfoKHR") == 0 && is_pocl_platform(platform))
    return (void *)get_sub_group_info;
  return next->clGetExtensionFunctionAddressForPlatform(platform, name);
}
