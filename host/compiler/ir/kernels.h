// Kernels, and what their source's attributes say.
#ifndef DEMICL_IR_KERNELS_H
#define DEMICL_IR_KERNELS_H

#include "collections.h"

enum { DIMENSIONS = 3 };

// On a kernel that needs nothing more of us, also when it comes back as a program's bitcode.
#define FINISHED "demicl-finished"
// On one that gets no loop over work-items from us.
#define LEFT_TO_POCL "demicl-left-to-pocl"
// On one that the compiler has failed to widen.
#define ONE_LANE "demicl-one-lane"

bool is_kernel(LLVMValueRef function);
// Those that are neither finished nor left to pocl.
struct values our_kernels(LLVMModuleRef module);
// Whether it is to have lanes only if it has sub-groups.
bool is_widening_off(LLVMValueRef kernel);

// The lines of --explain.
extern struct list explanations;
void explain(LLVMValueRef kernel, const char *fate);

// The operand of one of a kernel's metadata nodes, or 0.
unsigned number_in(LLVMValueRef kernel, const char *name, unsigned index);
// The size of sub-group that the kernel's attribute asks for, or 0; and the size that it gets.
unsigned required_lanes(LLVMValueRef kernel);
unsigned sub_group_size(LLVMValueRef kernel);
// What reqd_work_group_size says of a dimension, or 0.
unsigned required_items(LLVMValueRef kernel, unsigned dimension);

#endif
