// From OpenCL C, or C++ for OpenCL, to unoptimised IR.
#ifndef DEMICL_FRONT_END_H
#define DEMICL_FRONT_END_H

#include "options.h"
#include "pocl/installation.h"

struct source {
  // "-" for `text`.
  const char *path;
  struct bytes text;
  struct options options;
};

// The IR is SPIR if there is no target. Otherwise it suits any CPU of the target's architecture,
// unless the options ask for this one. No data on failure. It needs a loaded pocl.
struct bytes compile_source(const struct target *target, struct source source, struct list *log);

#endif
