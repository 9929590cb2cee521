#include "contexts.h"

#include "build/toolchain.h"
#include "forks.h"
#include "hooks.h"
#include "launch/cpus.h"
#include "launch/pool.h"
#include "profile.h"
#include "registry.h"
#include "reply.h"

#include <stdlib.h>
#include <string.h>

struct device_limits device_limits;

// Some pocls put a parent in the place of its sub-devices, each of which needs builds of its own.
// This has a struct device_list for each such context.
static struct registry true_lists = EMPTY_REGISTRY;

struct device_list pocls_devices(cl_context context) {
  size_t size = 0;
  if (pocl.api.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size) != CL_SUCCESS)
    return (struct device_list){0};
  cl_device_id *devices = allocate(size);
  pocl.api.clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices, NULL);
  return (struct device_list){devices, (cl_uint)(size / sizeof *devices)};
}

struct device_list context_devices(cl_context context) {
  const struct device_list *devices = look_up(&true_lists, context);
  return devices ? *devices : pocls_devices(context);
}

bool has_our_device(struct device_list devices) {
  for (cl_uint i = 0; i < devices.count; i++)
    if (is_our_device(devices.items[i]))
      return true;
  return false;
}

bool has_only_our_devices(cl_context context) {
  arena_mark mark = mark_arena();
  struct device_list devices = pocls_devices(context);
  bool are_ours = devices.count;
  for (cl_uint i = 0; i < devices.count; i++)
    are_ours &= is_our_device(devices.items[i]);
  release_arena(mark);
  return are_ours;
}

cl_device_id nearest_among(struct device_list devices, cl_device_id device) {
  for (cl_device_id each = device; each; each = parent_device(each))
    for (cl_uint i = 0; i < devices.count; i++)
      if (devices.items[i] == each)
        return each;
  for (cl_uint i = 0; device && i < devices.count; i++)
    if (root_device(devices.items[i]) == root_device(device))
      return devices.items[i];
  return NULL;
}

static void CL_CALLBACK forget_context(cl_context context, void *list) {
  struct device_list *devices = list;
  unregister(&true_lists, context);
  for (cl_uint i = 0; i < devices->count; i++)
    pocl.api.clReleaseDevice(devices->items[i]);
  free((void *)devices->items);
  free(devices);
}

static void remember_devices(cl_context context, struct device_list given) {
  cl_device_id *items = allocate(given.count * sizeof *items);
  struct device_list distinct = {items, 0}, pocls = pocls_devices(context);
  bool is_any_lost = false;
  for (cl_uint i = 0; i < given.count; i++) {
    is_any_lost |= nearest_among(pocls, given.items[i]) != given.items[i];
    if (nearest_among(distinct, given.items[i]) != given.items[i])
      items[distinct.count++] = given.items[i];
  }
  if (!is_any_lost || !has_our_device(given))
    return;
  for (cl_uint i = 0; i < distinct.count; i++)
    pocl.api.clRetainDevice(items[i]);
  distinct.items = keep(items, distinct.count * sizeof *items);
  struct device_list *kept = keep(&distinct, sizeof distinct);
  enter(&true_lists, context, kept);
  pocl.api.clSetContextDestructorCallback(context, forget_context, kept);
}

#define ASK_LIMIT(what, field)                                                                     \
  pocl.api.clGetDeviceInfo(pocl.device, (what), sizeof device_limits.field, &device_limits.field,  \
                           NULL)

// No thread or process of ours starts before this.
static void prepare_device(void) {
  note_first_context();
  keeps_tools = true;
  start_profile();
  size_pool(pocl.chosen_threads ? pocl.chosen_threads : usable_cpus());
  ASK_LIMIT(CL_DEVICE_MAX_WORK_GROUP_SIZE, group_items);
  ASK_LIMIT(CL_DEVICE_LOCAL_MEM_SIZE, local_bytes);
  ASK_LIMIT(CL_DEVICE_GLOBAL_MEM_SIZE, global_bytes);
  ASK_LIMIT(CL_DEVICE_MAX_MEM_ALLOC_SIZE, allocation_bytes);
}

static cl_context welcome(cl_context context, struct device_list given, cl_int *status) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (!context)
    return NULL;
  arena_mark mark = mark_arena();
  bool has_ours = has_our_device(pocls_devices(context));
  if (has_ours && has_lost_pocls_threads && !has_only_our_devices(context)) {
    pocl.api.clReleaseContext(context);
    context = with_status(NULL, CL_DEVICE_NOT_AVAILABLE, status);
  } else if (has_ours) {
    pthread_once(&once, prepare_device);
    remember_devices(context, given);
  }
  release_arena(mark);
  return context;
}

// pocl takes any value for CL_CONTEXT_INTEROP_USER_SYNC, and a property more than once.
static cl_int check_request(const cl_context_properties *properties, error_notifier notify,
                            const void *data) {
  if (data && !notify)
    return CL_INVALID_VALUE;
  for (const cl_context_properties *each = properties; each && *each; each += 2) {
    if (*each == CL_CONTEXT_INTEROP_USER_SYNC && each[1] != CL_FALSE && each[1] != CL_TRUE)
      return CL_INVALID_PROPERTY;
    for (const cl_context_properties *earlier = properties; earlier < each; earlier += 2)
      if (*earlier == *each)
        return CL_INVALID_PROPERTY;
  }
  return refuses_late_child() ? CL_DEVICE_NOT_AVAILABLE : CL_SUCCESS;
}

cl_context create_context(const cl_context_properties *properties, cl_uint count,
                          const cl_device_id *devices, error_notifier notify, void *data,
                          cl_int *status) {
  cl_int problem = check_request(properties, notify, data);
  if (problem)
    return with_status(NULL, problem, status);
  return welcome(pocl.api.clCreateContext(properties, count, devices, notify, data, status),
                 (struct device_list){devices, count}, status);
}

cl_context create_context_of_type(const cl_context_properties *properties, cl_device_type type,
                                  error_notifier notify, void *data, cl_int *status) {
  cl_int problem = check_request(properties, notify, data);
  // With no device, pocl would give an error and a context too.
  problem = problem ? problem : get_devices(pocl.platform, type, 0, NULL, &(cl_uint){0});
  if (problem)
    return with_status(NULL, problem, status);
  return welcome(pocl.api.clCreateContextFromType(properties, type, notify, data, status),
                 (struct device_list){0}, status);
}

cl_int get_context_info(cl_context context, cl_context_info what, size_t capacity, void *value,
                        size_t *size) {
  struct reply reply = {capacity, value, size};
  const struct device_list *devices = look_up(&true_lists, context);
  if (devices && what == CL_CONTEXT_NUM_DEVICES)
    return ANSWER(reply, cl_uint, devices->count);
  if (devices && what == CL_CONTEXT_DEVICES)
    return answer(reply, devices->items, devices->count * sizeof *devices->items);
  return pocl.api.clGetContextInfo(context, what, capacity, value, size);
}
