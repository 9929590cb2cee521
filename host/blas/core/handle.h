// What a handle knows and owns.
#ifndef DEMICL_HANDLE_H
#define DEMICL_HANDLE_H

#include "programs.h"
#include "scratch.h"

struct device_traits {
  cl_device_type type;
  cl_uint compute_units;
  cl_uint float_lanes; // the native vector width
  size_t largest_group;
  cl_ulong local_memory;
  bool has_double;
  bool has_neon;      // 32 registers of 16 bytes
  bool is_local_pocl; // its kernels are compiled by Clang, and run on threads of this process
  // By demicl's driver, whose threads join a launch within a microsecond, and keep their groups.
  bool is_launched_by_us;
};

struct demicl_handle {
  cl_context context;
  cl_device_id device;
  struct device_traits traits;
  const struct family *family;
  _Atomic demicl_tier tier; // drops when the driver rejects a kernel
  int matrix_unit;          // of a CPU
  _Atomic demicl_float_products float_products;
  _Atomic bool is_lenient;
  struct programs programs;

  // Guards the scratch memory, and each kernel's arguments from their setting to its launch.
  pthread_mutex_t launch_lock;
  struct scratch_pool scratch;
};

#endif
