// What kernels say about sub-groups.
#include "compiler/interface.h"
#include "program.h"
#include "reply.h"
#include "twins.h"

#include <CL/cl_ext.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIMENSIONS = 3 };

// `device` may be NULL, for the kernel's only one.
static bool has_our_sub_groups(cl_kernel kernel, cl_device_id device) {
  cl_program program = device ? NULL : program_of_kernel(kernel);
  return pocl.features.sub_groups && is_our_device(program ? program->devices[0].id : device);
}

// The size that the kernel requires, or 0.
static size_t required_lanes(cl_kernel kernel) {
  arena_mark mark = mark_arena();
  size_t lanes = strtoul(kernel_mark(kernel, REQUIRED_SIZE_MARK), NULL, 10);
  release_arena(mark);
  return lanes;
}

cl_int get_work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                           size_t capacity, void *value, size_t *size) {
  // cl_intel_required_subgroup_size asks for this. A CPU spills to its stack, which is not counted.
  static const cl_ulong spilled = 0;
  if (what == CL_KERNEL_SPILL_MEM_SIZE_INTEL && has_our_sub_groups(kernel, device))
    return answer((struct reply){capacity, value, size}, &spilled, sizeof spilled);
  return pocl.api.clGetKernelWorkGroupInfo(twin_for(kernel, device), device, what, capacity, value,
                                           size);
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
  kernel = twin_for(kernel, device);
  if (!has_our_sub_groups(kernel, device))
    return pocl.api.clGetKernelSubGroupInfo(kernel, device, what, input_size, input, capacity,
                                            value, size);
  size_t required = required_lanes(kernel);
  struct limits limits = {.lanes = required ? required : DEFAULT_LANES};
  cl_int status = pocl.api.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE,
                                                    sizeof(size_t), &limits.most_items, NULL);
  if (status != CL_SUCCESS)
    return status;
  pocl.api.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                    sizeof limits.required_shape, limits.required_shape, NULL);

  struct reply reply = {capacity, value, size};
  size_t inputs = input ? dimensions_in(input_size) : 0;
  switch (what) {
  case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
    return inputs ? ANSWER(reply, size_t, limits.lanes) : CL_INVALID_VALUE;
  case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
    return inputs ? ANSWER(reply, size_t, sub_groups_in(product(input, inputs), limits))
                  : CL_INVALID_VALUE;
  case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
    return inputs == 1 ? answer_shape(reply, *(const size_t *)input, limits) : CL_INVALID_VALUE;
  case CL_KERNEL_MAX_NUM_SUB_GROUPS:
    return ANSWER(reply, size_t, sub_groups_in(limits.most_items, limits));
  case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
    return ANSWER(reply, size_t, 0);
  case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL:
    return ANSWER(reply, size_t, required);
  default:
    return CL_INVALID_VALUE;
  }
}
