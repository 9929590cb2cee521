// What the passes need to know of an architecture and its back end, beyond its vectors' width.
#ifndef DEMICL_MACHINE_H
#define DEMICL_MACHINE_H

#include "ir.h"

enum system_call { MMAP, MUNMAP };

// It takes no symbol that pocl's linker would miss. Arguments that are left out are 0.
LLVMValueRef build_system_call(enum system_call call, LLVMValueRef *arguments, unsigned count);

// Calls it in the floating-point mode that the build asks for. pocl sets that mode only on x86.
void build_call_in_mode(LLVMValueRef function, LLVMValueRef *arguments);

// Gives a function, which will hold the kernel's code, the CPU features that suit that code.
void tune_features(LLVMValueRef function, LLVMValueRef kernel);

#endif
