// LLVM's own passes.
#ifndef DEMICL_IR_OPTIMISE_H
#define DEMICL_IR_OPTIMISE_H

#include "collections.h"

#include <llvm/Config/llvm-config.h>

#if LLVM_VERSION_MAJOR < 18
#define INSTCOMBINE "instcombine"
#else
#define INSTCOMBINE "instcombine<no-verify-fixpoint>"
#endif

#if LLVM_VERSION_MAJOR < 19
#define LOWER_SWITCH "lowerswitch"
#else
#define LOWER_SWITCH "lower-switch"
#endif

void run_passes(LLVMModuleRef module, const char *pipeline);
// For passes that work on a function at a time.
void run_passes_on(struct values chosen, const char *pipeline);

#endif
