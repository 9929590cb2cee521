// The tools that work on IR and SPIR-V. Each gives no data on
// failure, and appends what its tool says to `log`. They need a loaded pocl.
#ifndef DEMICL_TOOLCHAIN_H
#define DEMICL_TOOLCHAIN_H

#include "pocl/instance.h"

#define BITCODE_MAGIC "BC\xc0\xde"
#define SPIRV_MAGIC "\x03\x02\x23\x07"

// A program as a binary holds it.
struct code {
  cl_program_binary_type type;
  // Of enum build_flag.
  unsigned flags;
  // Unoptimised IR or SPIR-V, unless `is_pocls`: then an executable in pocl's own format.
  struct bytes bytes;
  bool is_pocls;
};

struct bytes translate_spirv(struct bytes module, struct list *log);
struct code link_objects(const struct code *objects, size_t count, unsigned link_flags,
                         struct list *log);

// The command of host/compiler, which reads IR on its standard input. Options may follow.
struct list compiler_command(const struct target *target, unsigned flags);
struct bytes run_compiler(struct list command, struct bytes input, struct list *log);

// Set in a process that is likely to build more than once. Its tools then stay alive.
extern bool keeps_tools;
// Starts Clang and the compiler side by side, if they are to stay alive.
void start_tools(void);

#endif
