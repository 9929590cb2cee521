// The code of a work-group as a plain function, which an entry point calls.
#ifndef DEMICL_EMIT_OUTLINE_H
#define DEMICL_EMIT_OUTLINE_H

#include "emit.h"

struct outline {
  LLVMValueRef body;
  // What each parameter stands for: one of the kernel's, a query, or a variable.
  struct values inputs;
  // The call of ROOM, or NULL. If there is one, the room is one more parameter.
  LLVMValueRef room;
};

bool is_input(LLVMValueRef value);
// `call` builds what calls the body. With `wants_sizes`, a group that has room has its sizes among
// the inputs. Returns the body. The kernel must have no constant expression that holds a variable.
LLVMValueRef outline_group(LLVMValueRef kernel, bool wants_sizes,
                           void (*call)(LLVMValueRef kernel, const struct outline *outline));
// Makes them fit for LLVM's optimiser.
void tidy_groups(struct values bodies);

#endif
