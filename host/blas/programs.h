// A handle's programs and kernels, each built on first use.
#ifndef DEMICL_PROGRAMS_H
#define DEMICL_PROGRAMS_H

#include <demicl/blas.h>
#include <stdbool.h>

struct kernel_name {
  const char *source; // an embedded text, compared by address
  char options[192];
  const char *function; // a literal
  bool is_binary;       // the text is for clCreateProgramWithBinary, as PTX is
};

struct program;

// The kernel stays the handle's. The caller holds the handle's lock.
demicl_status find_kernel(demicl_handle *handle, struct kernel_name name, cl_kernel *kernel);
void release_programs(struct program *programs);

#endif
