// Makes the executable of a program that uses sub-groups.
#ifndef DEMICL_EXECUTABLE_H
#define DEMICL_EXECUTABLE_H

#include "lower.h"

// The arguments of clBuildProgram and its like.
struct request {
  cl_uint device_count;
  const cl_device_id *devices;
  // Never NULL.
  const char *options;
};

// Lowers `objects`, has pocl build the result, and records how that went as the program's build,
// after the compiler's `log`. If there is nothing to lower it does none of this.
enum outcome build_lowered(cl_program program, struct binaries objects, struct request request,
                           const char *log);

#endif
