// The last passes, which give pocl what it makes machine code from.
#ifndef DEMICL_EMIT_EMIT_H
#define DEMICL_EMIT_EMIT_H

#include "analysis/calls.h"
#include "analysis/objects.h"
#include "target/machine.h"

// dot.c
void lower_dot_products(LLVMModuleRef module);
// launch.c: moves each kernel's body out of the reach of pocl's passes.
void build_launchers(LLVMModuleRef module);
// marks.c
void finish_kernels(LLVMModuleRef module);
// symbols.c
void rename_own_symbols(LLVMModuleRef module);
// runtime.c
LLVMModuleRef extract_runtime(const char *library);

#endif
