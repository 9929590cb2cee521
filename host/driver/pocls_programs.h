// The programs that pocl builds: those for its other devices, binaries of format 1, and its
// built-in kernels.
#ifndef DEMICL_POCLS_PROGRAMS_H
#define DEMICL_POCLS_PROGRAMS_H

#include "program.h"

// NULL on failure. For another device, it also sets that device's binary.
cl_program build_with_pocl(cl_program program, struct program_device *device, const char *options,
                           struct list *log);
struct list executable_kernels(cl_program executable);

#endif
