// What the command line tells the passes.
#ifndef DEMICL_SETTINGS_H
#define DEMICL_SETTINGS_H

#include "facts.h"
#include "support/text.h"

struct settings {
  const char *triple, *cpu;
  unsigned vector_bits;
  // As in /proc/cpuinfo.
  struct list cpu_flags;
  // Our builtins for this variant; and pocl's, only for its names and signatures.
  const char *library, *stock_library;
  // Whether a sub-group is a vector's lanes. Otherwise it is a row, as on a stock pocl.
  bool sub_groups;
  // The archive of builtins that are compiled once for any CPU.
  const char *any_cpu;
  // The lanes of every kernel without sub-groups, or 0 to choose them by cost.
  unsigned width;
  bool keeps_debug_info, is_unoptimised, flushes_denormals, has_uniform_groups, explains;
  // Adds the tests of check/.
  bool checks;
  // The output may be linked further, and may run on a stock pocl.
  bool is_portable;
  // What is known of the launches that the code is for.
  struct variant variant;
  // Makes a shared library of machine code.
  const char *linker;
  // For debugging: what follows each pass.
  bool verifies, prints;
  // A kernel whose widening is to crash, which tests the way back to one lane.
  const char *broken;
};

extern struct settings settings;

#endif
