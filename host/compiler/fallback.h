// Outlives a failure of the compiler's own, by doing less with the kernels that cause it.
#ifndef DEMICL_FALLBACK_H
#define DEMICL_FALLBACK_H

#include "ir/ir.h"

// Runs the stage GENERATING and then `deliver` in a child process, until one succeeds. Returns an
// exit status.
int generate_with_fallback(LLVMModuleRef module, void (*deliver)(LLVMModuleRef module));

#endif
