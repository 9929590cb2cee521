// Our own files, and the pocl that they were built for.
#ifndef DEMICL_INSTALLATION_H
#define DEMICL_INSTALLATION_H

#include "support/files.h"

#define DRIVER_NAME "libdemicl-opencl.so"

// One of pocl's CPU variants.
struct target {
  // The flags are those of targets.txt, with commas between them.
  const char *name, *cpu, *flags;
  unsigned vector_bits;
};

// lib/demicl, found from the driver's or the command's own path.
const char *private_folder(void);
// The path of libpocl, and that of a file in share/pocl.
const char *pocl_library(void);
const char *pocl_data(const char *name);

// Those that we were built for. The last has no name.
extern const struct target targets[];
// Both give NULL if there is none.
const struct target *target_named(const char *name);
const struct target *target_for_cpu(const char *cpu);
// The file name of pocl's builtins for a target.
const char *kernel_library_name(const struct target *target);

// Whether versions.txt has this word for our pocl.
bool pocl_has(const char *fact);

// Text that changes with anything that a kernel's code depends on. NULL if a file is missing.
const char *describe_installation(void);

#endif
