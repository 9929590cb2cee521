// The driver as a loader sees it: pocl's platform, with some of its functions replaced.
#include "hooks.h"
#include "pocl/placement.h"

#include <CL/cl_ext.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

cl_icd_dispatch our_table;

static void *function_for_platform(cl_platform_id platform, const char *name);

// The conditional makes the compiler compare the two types.
#define HOOK(name, function)                                                                       \
  {                                                                                                \
#name, offsetof(cl_icd_dispatch, name),                                                        \
        (void *)(1 ? (function) : (__typeof__(our_table.name))0)                                   \
  }

static const struct hook {
  const char *name;
  size_t offset;
  void *function;
} hooks[] = {
    HOOK(clBuildProgram, build_program),
    HOOK(clCloneKernel, clone_kernel),
    HOOK(clCompileProgram, compile_program),
    HOOK(clCreateContext, create_context),
    HOOK(clCreateKernel, create_kernel),
    HOOK(clCreateKernelsInProgram, create_kernels),
    HOOK(clCreateProgramWithBinary, create_with_binary),
    HOOK(clCreateProgramWithIL, create_with_il),
    HOOK(clCreateProgramWithSource, create_with_source),
    HOOK(clEnqueueFillImage, enqueue_image_fill),
    HOOK(clEnqueueNDRangeKernel, enqueue_range),
    HOOK(clEnqueueTask, enqueue_task),
    HOOK(clGetContextInfo, get_context_info),
    HOOK(clGetDeviceInfo, get_device_info),
    HOOK(clGetExtensionFunctionAddressForPlatform, function_for_platform),
    HOOK(clGetKernelInfo, get_kernel_info),
    HOOK(clGetKernelSubGroupInfo, get_sub_group_info),
    HOOK(clGetKernelSubGroupInfoKHR, get_sub_group_info),
    HOOK(clGetKernelWorkGroupInfo, get_work_group_info),
    HOOK(clGetProgramBuildInfo, get_build_info),
    HOOK(clGetProgramInfo, get_program_info),
    HOOK(clLinkProgram, link_program),
    HOOK(clReleaseKernel, release_kernel),
    HOOK(clReleaseProgram, release_program),
    HOOK(clRetainKernel, retain_kernel),
    HOOK(clRetainProgram, retain_program),
    HOOK(clSetKernelArg, set_argument),
    HOOK(clSetKernelArgSVMPointer, set_shared_argument),
    HOOK(clSetKernelExecInfo, set_execution_info),
    HOOK(clSetProgramReleaseCallback, set_release_callback),
    HOOK(clSetProgramSpecializationConstant, set_specialisation),
};

// These have no place in the table, and not every pocl has them.
static const struct hook extension_hooks[] = {
    {"clCommandFillImageKHR", 0, (void *)record_image_fill},
    {"clCommandNDRangeKernelKHR", 0, (void *)record_range},
    {"clSetKernelArgDevicePointerEXT", 0, (void *)set_address_argument},
    {"clSetKernelArgMemPointerINTEL", 0, (void *)set_unified_argument},
};

static bool is_working;

static void place_pocls_threads(void) {
  cl_context context =
      pocl.device ? pocl.api.clCreateContext(NULL, 1, &pocl.device, NULL, NULL, NULL) : NULL;
  if (!context)
    return;
  place_threads(context, pocl.device, true);
  pocl.api.clReleaseContext(context);
}

// All of pocl's objects share one writable table, so no handle needs wrapping.
static void start(void) {
  arena_mark mark = mark_arena();
  is_working = load_pocl();
  if (is_working) {
    place_pocls_threads();
    cl_icd_dispatch *table = *(cl_icd_dispatch **)pocl.platform;
    for (size_t i = 0; i < COUNT(hooks); i++)
      memcpy((char *)table + hooks[i].offset, &hooks[i].function, sizeof hooks[i].function);
    our_table = *table;
  } else {
    fprintf(stderr, "demicl: %s\n", last_error());
  }
  release_arena(mark);
}

// A process can hold two loaders, and each comes here.
static bool is_started(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
  return is_working;
}

// NULL if pocl's function serves.
static void *hook_named(const char *name) {
  if (name && strcmp(name, "clCreateProgramWithILKHR") == 0)
    name = "clCreateProgramWithIL";
  for (size_t i = 0; name && i < COUNT(hooks); i++)
    if (strcmp(name, hooks[i].name) == 0)
      return hooks[i].function;
  for (size_t i = 0; name && i < COUNT(extension_hooks); i++)
    if (strcmp(name, extension_hooks[i].name) == 0 &&
        pocl.api.clGetExtensionFunctionAddressForPlatform(pocl.platform, name))
      return extension_hooks[i].function;
  return NULL;
}

static void *function_for_platform(cl_platform_id platform, const char *name) {
  void *hook = platform == pocl.platform ? hook_named(name) : NULL;
  return hook ? hook : pocl.api.clGetExtensionFunctionAddressForPlatform(platform, name);
}

// With version 2 of cl_khr_icd, a loader asks for each function here and ignores the table.
#define LOADER_QUERY "clIcdGetFunctionAddressForPlatformKHR"

static void *function_for_loader(cl_platform_id platform, const char *name) {
  void *(*pocls)(cl_platform_id, const char *);
  *(void **)&pocls = pocl.function_address(LOADER_QUERY);
  return hook_named(name) ? hook_named(name) : pocls(platform, name);
}

static cl_int list_platforms(cl_uint capacity, cl_platform_id *platforms, cl_uint *count) {
  if (platforms ? !capacity : !count)
    return CL_INVALID_VALUE;
  if (count)
    *count = is_started();
  if (!is_started())
    return CL_PLATFORM_NOT_FOUND_KHR;
  if (platforms)
    *platforms = pocl.platform;
  return CL_SUCCESS;
}

static cl_int get_platform_info(cl_platform_id platform, cl_platform_info what, size_t capacity,
                                void *value, size_t *size) {
  return is_started() ? pocl.api.clGetPlatformInfo(platform, what, capacity, value, size)
                      : CL_INVALID_PLATFORM;
}

// The one name that a driver must export.
EXPORTED void *clGetExtensionFunctionAddress(const char *name) {
  if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
    return (void *)list_platforms;
  if (strcmp(name, "clGetPlatformInfo") == 0)
    return (void *)get_platform_info;
  if (!is_started())
    return NULL;
  if (strcmp(name, LOADER_QUERY) == 0 && pocl.function_address(name))
    return (void *)function_for_loader;
  return hook_named(name) ? hook_named(name) : pocl.function_address(name);
}
