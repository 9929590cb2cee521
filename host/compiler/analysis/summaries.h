// What each function does, with all that it calls, and whether it is to be inlined.
#ifndef DEMICL_ANALYSIS_SUMMARIES_H
#define DEMICL_ANALYSIS_SUMMARIES_H

#include "ir/ir.h"

struct summary {
  // In unoptimised instructions, with all that is inlined into it.
  uint64_t size;
  // In bytes, along its deepest calls.
  uint64_t stack;
  bool is_inlined, is_recursive;
  // It does what only a kernel's own code can: a barrier, a poll or printf.
  bool is_needed;
  // It asks for an index, a size, or the address of a local or global variable.
  bool asks;
  bool has_barriers, has_primitives, has_large_variable, has_dynamic_variable;
  // It calls what we cannot see into: a function that is yet to be linked, or pocl's own
  // sub-groups.
  bool is_opaque;
  bool is_done;
};

// Maps each function to its summary.
struct map summarise_functions(LLVMModuleRef module);
// Puts the function and all that it calls into the map.
void find_reached(LLVMValueRef function, struct map *reached);

#endif
