// The outputs of demicl compile and demicl library. They need a loaded pocl, and exit when a tool
// fails.
#ifndef DEMICL_FORMATS_H
#define DEMICL_FORMATS_H

#include "build/front_end.h"

struct compilation {
  struct source source;
  const struct target *target;
  bool links, explains;
};

struct bytes emit_bitcode(const struct compilation *compilation);
struct bytes emit_spir(const struct compilation *compilation);
struct bytes emit_spirv(const struct compilation *compilation);
struct bytes emit_assembly(const struct compilation *compilation);
// pocl's kernel library for that variant, with our builtins in the place of its own.
struct bytes emit_kernel_library(const struct target *target);

#endif
