// Our own files, and the pocl that they were built for.
#ifndef DEMICL_INSTALLATION_H
#define DEMICL_INSTALLATION_H

#include "support/files.h"
#include "targets.h"

#define DRIVER_NAME "libdemicl-opencl.so"

// What is not ours. lib/demicl/paths.txt says where each is.
enum outside {
  POCL_LIBRARY,
  POCL_HEADERS,
  // The folder of its kernel libraries. A bundle has none.
  POCL_BUILTINS,
  CLANG,
  CLANG_HEADERS,
  LLVM_LINK,
  LLVM_SPIRV,
  LINKER,
};

// lib/demicl, found from the driver's or the command's own path.
const char *private_folder(void);
// Absolute, or empty if paths.txt lacks it.
const char *path_of(enum outside what);
// pocl's builtins for a target. NULL in a bundle.
const char *kernel_library(const struct target *target);

// Whether versions.txt has this word for our pocl.
bool pocl_has(const char *fact);

// Text that changes with anything that a kernel's code depends on. NULL if a file is missing.
const char *describe_installation(void);

#endif
