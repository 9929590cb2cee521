// What all the code shares of LLVM. The compiler is a short-lived program, so nothing is freed, and
// a failure prints its cause and exits.
#ifndef DEMICL_IR_CONTEXT_H
#define DEMICL_IR_CONTEXT_H

#include "support/text.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <sys/types.h>

extern LLVMContextRef context;
extern LLVMBuilderRef builder;

// The exit status after a bug. A fault in the program gives EXIT_FAILURE.
enum { EXIT_BUG = 70 };

void open_context(void);
_Noreturn void die(const char *message, ...) __attribute__((format(printf, 1, 2)));
// For a failure that is the compiler's own.
_Noreturn void bug(const char *message, ...) __attribute__((format(printf, 1, 2)));
// As fork. The child has a copy of the module, so the parent's stays whatever becomes of that.
pid_t start_child(void);
LLVMTargetMachineRef target_machine(void);
LLVMTargetDataRef data_layout(void);

#endif
