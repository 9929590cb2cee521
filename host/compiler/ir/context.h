// What all the code shares of LLVM. The compiler is a short-lived program, so nothing is freed, and
// a failure prints its cause and exits.
#ifndef DEMICL_IR_CONTEXT_H
#define DEMICL_IR_CONTEXT_H

#include "support/text.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>

extern LLVMContextRef context;
extern LLVMBuilderRef builder;

void open_context(void);
_Noreturn void die(const char *message, ...) __attribute__((format(printf, 1, 2)));
LLVMTargetMachineRef target_machine(void);
LLVMTargetDataRef data_layout(void);

#endif
