// What a kernel on a stock pocl asks of the operating system and of the floating-point unit.
#ifndef DEMICL_EMIT_SYSTEM_H
#define DEMICL_EMIT_SYSTEM_H

#include "ir/ir.h"

enum system_call { MMAP, MUNMAP };

// It takes no symbol that pocl's linker would miss. Arguments that are left out are 0.
LLVMValueRef build_system_call(enum system_call call, LLVMValueRef *arguments, unsigned count);

// Calls it in the floating-point mode that its own build asked for.
void build_call_in_mode(LLVMValueRef function, LLVMValueRef *arguments);

#endif
