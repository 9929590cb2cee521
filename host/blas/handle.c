// Makes a handle: learns about its device, and picks the family of kernels.
#include "cpu/cpu.h"
#include "cpu/matrix_units.h"
#include "cpu/placement.h"
#include "gpu/gpu.h"

#include <stdlib.h>
#include <string.h>

// pocl's version of a CPU device ends in "HSTR: DRIVER-TRIPLE-CPU", also by way of pocl-remote.
static void read_pocl_traits(cl_device_id device, struct device_traits *traits) {
  char version[256] = "", driver[256] = "";
  cl_device_exec_capabilities runs = 0;
  clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version - 1, version, NULL);
  clGetDeviceInfo(device, CL_DEVICE_EXECUTION_CAPABILITIES, sizeof runs, &runs, NULL);
  traits->is_local_pocl = (traits->type & CL_DEVICE_TYPE_CPU) && (runs & CL_EXEC_NATIVE_KERNEL) &&
                          (strstr(version, " HSTR: pthread-") || strstr(version, " HSTR: cpu-"));
  clGetDeviceInfo(device, CL_DRIVER_VERSION, sizeof driver - 1, driver, NULL);
  traits->is_launched_by_us = traits->is_local_pocl && strstr(driver, " demicl ");
  traits->has_neon = strstr(version, "-aarch64-");
}

static demicl_status read_traits(cl_device_id device, struct device_traits *traits) {
  const struct {
    cl_device_info what;
    void *value;
    size_t size;
  } queries[] = {
      {CL_DEVICE_TYPE, &traits->type, sizeof traits->type},
      {CL_DEVICE_MAX_COMPUTE_UNITS, &traits->compute_units, sizeof traits->compute_units},
      {CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, &traits->float_lanes, sizeof traits->float_lanes},
      {CL_DEVICE_MAX_WORK_GROUP_SIZE, &traits->largest_group, sizeof traits->largest_group},
      {CL_DEVICE_LOCAL_MEM_SIZE, &traits->local_memory, sizeof traits->local_memory},
  };
  for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
    cl_int error =
        clGetDeviceInfo(device, queries[i].what, queries[i].size, queries[i].value, NULL);
    if (error != CL_SUCCESS)
      return check_opencl(error, "query the device");
  }
  cl_device_fp_config doubles = 0;
  clGetDeviceInfo(device, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof doubles, &doubles, NULL);
  traits->has_double = doubles != 0;
  read_pocl_traits(device, traits);
  return DEMICL_SUCCESS;
}

static cl_device_id parent_of(cl_device_id device) {
  cl_device_id parent = NULL;
  clGetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof parent, &parent, NULL);
  return parent;
}

// pocl lists a sub-device's root in its place.
static demicl_status check_membership(cl_context context, cl_device_id device) {
  size_t size = 0;
  if (!context || clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size) != CL_SUCCESS)
    return report(DEMICL_INVALID_ARGUMENT, "context: not a valid context");
  cl_device_id *devices = malloc(size);
  if (!devices)
    return check_opencl(CL_OUT_OF_HOST_MEMORY, "list the context's devices");
  bool found = false;
  if (clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices, NULL) == CL_SUCCESS)
    for (; device && !found; device = parent_of(device))
      for (size_t i = 0; i < size / sizeof(cl_device_id); i++)
        found |= devices[i] == device;
  free(devices);
  return found ? DEMICL_SUCCESS
               : report(DEMICL_INVALID_ARGUMENT, "device: not one of the context's devices");
}

// The CPU kernels sum the squares of floats in double.
static demicl_status choose_family(demicl_handle *handle) {
  const char *forced = getenv("DEMICL_BLAS_KERNELS");
  bool cpu = (handle->traits.type & CL_DEVICE_TYPE_CPU) && handle->traits.has_double;
  if (forced && *forced) {
    cpu = strcmp(forced, "cpu") == 0;
    if (!cpu && strcmp(forced, "gpu") != 0)
      return report(DEMICL_INVALID_ARGUMENT, "DEMICL_BLAS_KERNELS: '%s' is neither cpu nor gpu",
                    forced);
  }
  handle->family = cpu ? &cpu_family : &gpu_family;
  handle->tier = cpu ? DEMICL_TIER_CPU : best_gpu_tier(handle->device);
  return DEMICL_SUCCESS;
}

static demicl_status cap_tier(demicl_handle *handle) {
  const char *cap = getenv("DEMICL_BLAS_MAX_TIER");
  if (!cap || !*cap)
    return DEMICL_SUCCESS;
  int tier = cap[0] - '0';
  if (cap[1] || tier < DEMICL_TIER_PORTABLE || tier > DEMICL_TIER_WGMMA)
    return report(DEMICL_INVALID_ARGUMENT, "DEMICL_BLAS_MAX_TIER: '%s' is not 1, 2 or 3", cap);
  if (tier < (int)handle->tier)
    handle->tier = (demicl_tier)tier;
  return DEMICL_SUCCESS;
}

static demicl_status choose_float_products(demicl_handle *handle) {
  static const char *const names[] = {[DEMICL_PRODUCTS_FASTEST] = "fastest",
                                      [DEMICL_PRODUCTS_PLAIN] = "plain",
                                      [DEMICL_PRODUCTS_PIECES] = "pieces"};
  const char *wanted = getenv("DEMICL_BLAS_FLOAT_PRODUCTS");
  if (!wanted || !*wanted)
    return DEMICL_SUCCESS;
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (strcmp(wanted, names[i]) == 0)
      return demicl_set_float_products(handle, (demicl_float_products)i);
  return report(DEMICL_INVALID_ARGUMENT,
                "DEMICL_BLAS_FLOAT_PRODUCTS: '%s' is not fastest, plain or pieces", wanted);
}

demicl_status demicl_create(cl_context context, cl_device_id device, demicl_handle **handle) {
  if (!handle)
    return report(DEMICL_INVALID_ARGUMENT, "handle: is NULL");
  demicl_handle described = {.context = context, .device = device};
  demicl_status status = check_membership(context, device);
  if (status == DEMICL_SUCCESS)
    status = read_traits(device, &described.traits);
  if (status == DEMICL_SUCCESS)
    status = choose_family(&described);
  if (status == DEMICL_SUCCESS)
    status = cap_tier(&described);
  if (status == DEMICL_SUCCESS)
    status = choose_float_products(&described);
  if (status == DEMICL_SUCCESS)
    status = find_matrix_unit(&described);
  if (status != DEMICL_SUCCESS)
    return status;

  demicl_handle *created = malloc(sizeof *created);
  if (!created)
    return check_opencl(CL_OUT_OF_HOST_MEMORY, "make a handle");
  *created = described;
  start_programs(&created->programs, context, device);
  pthread_mutex_init(&created->launch_lock, NULL);
  // The event that guards a workspace costs an NVIDIA GPU 2.5 microseconds. The first in-order
  // queue to come is spared that.
  created->scratch =
      (struct scratch_pool){.context = context, .may_reserve = created->tier >= DEMICL_TIER_MMA};
  clRetainContext(context);
  clRetainDevice(device);
  if (created->traits.is_local_pocl && !created->traits.is_launched_by_us && !parent_of(device))
    place_threads(context, device);
  *handle = created;
  return DEMICL_SUCCESS;
}

demicl_status demicl_set_float_products(demicl_handle *handle, demicl_float_products products) {
  if (!handle)
    return report(DEMICL_INVALID_ARGUMENT, "handle: is NULL");
  if ((unsigned)products > DEMICL_PRODUCTS_PIECES)
    return report(DEMICL_INVALID_ARGUMENT, "products: %d is not a demicl_float_products",
                  (int)products);
  handle->float_products = products;
  return DEMICL_SUCCESS;
}

demicl_status demicl_set_lenient(demicl_handle *handle, int is_lenient) {
  if (!handle)
    return report(DEMICL_INVALID_ARGUMENT, "handle: is NULL");
  handle->is_lenient = is_lenient != 0;
  return DEMICL_SUCCESS;
}

void demicl_release(demicl_handle *handle) {
  if (!handle)
    return;
  release_programs(&handle->programs);
  release_scratch(&handle->scratch);
  pthread_mutex_destroy(&handle->launch_lock);
  clReleaseContext(handle->context);
  clReleaseDevice(handle->device);
  free(handle);
}
