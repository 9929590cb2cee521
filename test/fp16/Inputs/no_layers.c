// Preloaded, makes the OpenCL loader one that has never heard of OPENCL_LAYERS. The loader reads
// its variables in the first call that it gets, which is this one.
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>

cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id *platforms, cl_uint *count) {
  unsetenv("OPENCL_LAYERS");
  __typeof__(clGetPlatformIDs) *loaders = dlsym(RTLD_NEXT, "clGetPlatformIDs");
  return loaders(capacity, platforms, count);
}
