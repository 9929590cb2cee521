// Finding and dividing devices is pocl's work, but it lets some wrong arguments pass.
#include "contexts.h"
#include "hooks.h"

cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                   cl_device_id *devices, cl_uint *count) {
  const cl_device_type known = 2 * CL_DEVICE_TYPE_CUSTOM - 1;
  if (type != CL_DEVICE_TYPE_ALL && (!type || type & ~known))
    return CL_INVALID_DEVICE_TYPE;
  return pocl.api.clGetDeviceIDs(platform, type, capacity, devices, count);
}

static cl_int check_partition(const cl_device_partition_property *how, cl_long units) {
  if (*how == CL_DEVICE_PARTITION_EQUALLY && how[1] > units)
    return CL_INVALID_DEVICE_PARTITION_COUNT;
  for (size_t i = 1; *how == CL_DEVICE_PARTITION_BY_COUNTS && how[i]; units -= how[i++])
    if (how[i] < 0 || how[i] > units)
      return CL_INVALID_DEVICE_PARTITION_COUNT;
  return CL_SUCCESS;
}

cl_int create_sub_devices(cl_device_id device, const cl_device_partition_property *how,
                          cl_uint capacity, cl_device_id *parts, cl_uint *count) {
  cl_int status =
      how && is_our_device(device) ? check_partition(how, compute_units(device)) : CL_SUCCESS;
  return status ? status : pocl.api.clCreateSubDevices(device, how, capacity, parts, count);
}
