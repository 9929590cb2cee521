// The last steps of every build: our compiler, pocl's back end, and the cache around both.
#ifndef DEMICL_EXECUTABLE_H
#define DEMICL_EXECUTABLE_H

#include "pocl/instance.h"

struct device_list {
  const cl_device_id *items;
  cl_uint count;
};

// One of pocl's programs, and the code that it was made from. NULL if the build failed.
struct executable {
  cl_program program;
  struct bytes code;
};

// Compiles IR, and has pocl build the result for our devices among `devices`. Each other device
// takes its own binary from `foreign`, which may be NULL if there is none.
struct executable build_executable(cl_context context, struct device_list devices,
                                   const struct bytes *foreign, struct bytes ir, unsigned flags,
                                   struct list *log);

// The same for code that needs nothing more of our compiler.
cl_program load_executable(cl_context context, struct device_list devices,
                           const struct bytes *foreign, struct bytes code, const char *options,
                           struct list *log);
// The names of all its kernels.
struct list executable_kernels(cl_program executable);
const char *pocl_options(unsigned flags);
void append_pocl_log(cl_program program, cl_device_id device, struct list *log);

// Our group in the kernel cache.
const char *program_cache(void);

#endif
