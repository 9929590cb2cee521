// What kernels say about sub-groups.
#include "kernel.h"
#include "program.h"
#include "reply.h"

#include <CL/cl_ext.h>
#include <stdlib.h>
#include <string.h>

// The size that the kernel requires, or 0. A binary of format 1 has a mark for it.
static size_t required_lanes(cl_kernel kernel, const struct kernel_device *own) {
  if (own->routine)
    return own->routine->facts->required_lanes;
  arena_mark mark = mark_arena();
  size_t size = 0;
  pocl.api.clGetKernelInfo(own->pocls, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
  char *name = allocate(size);
  pocl.api.clGetKernelInfo(own->pocls, CL_KERNEL_FUNCTION_NAME, size, name, NULL);
  const char *wanted = format(REQUIRED_SIZE_MARK "%s=", name);
  struct bytes binary = kernel->program->devices[own - kernel->devices].binary.bytes;
  const char *found = binary.data ? find_text(binary, wanted) : NULL;
  size_t lanes = found ? strtoul(found + strlen(wanted), NULL, 10) : 0;
  release_arena(mark);
  return lanes;
}

struct limits {
  size_t lanes, most_items, required_shape[DIMENSIONS];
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
  return bytes % sizeof(size_t) || bytes > DIMENSIONS * sizeof(size_t) ? 0 : bytes / sizeof(size_t);
}

// All zeros if no work-group has that many sub-groups.
static cl_int answer_shape(struct reply reply, size_t count, struct limits limits) {
  size_t dimensions = reply.value ? dimensions_in(reply.capacity) : DIMENSIONS;
  if (!dimensions)
    return CL_INVALID_VALUE;
  size_t shape[DIMENSIONS] = {count * limits.lanes, 1, 1};
  if (limits.required_shape[0])
    memcpy(shape, limits.required_shape, sizeof shape);
  size_t items = product(shape, DIMENSIONS);
  if (!count || items > limits.most_items || items != product(shape, dimensions) ||
      sub_groups_in(items, limits) != count)
    memset(shape, 0, sizeof shape);
  return answer(reply, shape, dimensions * sizeof *shape);
}

static bool pocl_has_sub_groups(void) {
  cl_uint most = 0;
  pocl.api.clGetDeviceInfo(pocl.device, CL_DEVICE_MAX_NUM_SUB_GROUPS, sizeof most, &most, NULL);
  return most;
}

cl_int get_sub_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info what,
                          size_t input_size, const void *input, size_t capacity, void *value,
                          size_t *size) {
  if (!is_a(KERNEL, kernel))
    return CL_INVALID_KERNEL;
  const struct kernel_device *own = kernel_on(kernel, device);
  if (!own || (!own->routine && !own->pocls))
    return CL_INVALID_DEVICE;
  bool is_ours = is_our_device(kernel->program->ids.items[own - kernel->devices]);
  if (own->pocls && !(is_ours && pocl.features.sub_groups))
    return pocl.api.clGetKernelSubGroupInfo(own->pocls, device, what, input_size, input, capacity,
                                            value, size);
  if (!pocl.features.sub_groups && !pocl_has_sub_groups())
    return CL_INVALID_OPERATION;
  size_t required = required_lanes(kernel, own), inputs = input ? dimensions_in(input_size) : 0;
  struct limits limits = {.lanes = required ? required : DEFAULT_LANES,
                          .most_items = device_limits.group_items};
  // pocl's kind of sub-group is a row.
  if (!pocl.features.sub_groups && !required && inputs && *(const size_t *)input &&
      what != CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT)
    limits.lanes = *(const size_t *)input;
  get_work_group_info(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                      sizeof limits.required_shape, limits.required_shape, NULL);

  struct reply reply = {capacity, value, size};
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
