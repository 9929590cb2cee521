// pocl, loaded into this process.
#ifndef DEMICL_INSTANCE_H
#define DEMICL_INSTANCE_H

#include "installation.h"

#include <CL/cl_icd.h>

// What DEMICL_DISABLE, a list with commas, has not switched off.
struct features {
  bool fp16, sub_groups, vectorize;
};

struct instance {
  // pocl's own functions, whatever the driver has since put in its table.
  cl_icd_dispatch api;
  cl_platform_id platform;
  // The first device that runs on this machine's CPU, and the variant for it.
  // Both are NULL if POCL_DEVICES leaves the CPU out.
  cl_device_id device;
  const struct target *target;
  struct features features;
  // A bundle's has none, and then knows neither the CPU's name nor its vectors.
  bool has_llvm;
  // DEMICL_CHECK is set.
  bool checks;
  // How many threads the user has told pocl to use, or 0.
  cl_uint chosen_threads;
  // Shared with no other pocl, and no other build of demicl.
  const char *kernel_cache;
  void *(*function_address)(const char *name);
};

extern struct instance pocl;

// Fills in `pocl`. Call it once.
bool load_pocl(void);

// Whether it is a CPU device of this machine, or part of one. Others are left to pocl.
bool is_our_device(cl_device_id device);
// NULL unless it is a sub-device.
cl_device_id parent_device(cl_device_id device);
// The last of its ancestors, or the device itself.
cl_device_id root_device(cl_device_id device);
// pocl's answer to a query, with a NUL after it. No data if it has none.
struct bytes device_info(cl_device_id device, cl_device_info what);

#endif
