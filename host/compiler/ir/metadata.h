// Metadata of functions, loops and branches.
#ifndef DEMICL_IR_METADATA_H
#define DEMICL_IR_METADATA_H

#include "context.h"

unsigned metadata_kind(const char *name);
// NULL if the function has no such node.
LLVMValueRef find_metadata(LLVMValueRef function, const char *name);
struct loop_hint {
  const char *name;
  // 0 if it takes none.
  unsigned number;
};
// For the loop of this back edge. The last of the hints has no name.
void set_loop_hints(LLVMValueRef jump, const struct loop_hint *hints);
// How often a branch goes to its first target, against its second.
void set_odds(LLVMValueRef branch, unsigned taken, unsigned not_taken);

#endif
