// Building instructions, at the builder's position.
#ifndef DEMICL_IR_BUILD_H
#define DEMICL_IR_BUILD_H

#include "context.h"

LLVMValueRef build_call(LLVMValueRef function, LLVMValueRef *arguments);
// The address `offset` bytes past `base`. Either may be a vector.
LLVMValueRef build_address(LLVMValueRef base, LLVMValueRef offset);
// Of an intrinsic that is overloaded on the first `overloads` of `types`.
LLVMValueRef build_intrinsic(const char *name, LLVMTypeRef *types, size_t overloads,
                             LLVMValueRef *arguments);
// Of unsigned numbers.
LLVMValueRef build_least(LLVMValueRef a, LLVMValueRef b);
// A copy of an instruction, with other operands.
LLVMValueRef build_copy(LLVMValueRef instruction, const LLVMValueRef *operands);
// The same of a constant expression.
LLVMValueRef build_unfolded(LLVMValueRef expression, const LLVMValueRef *operands);
// A block at the end of the builder's function.
LLVMBasicBlockRef new_block(const char *name);
// Jumps to the block, and moves the builder there.
void go_on_in(LLVMBasicBlockRef block);
// A call of get_local_size or its like. `dimension` is an i32, or NULL if it takes none.
LLVMValueRef build_query(const char *name, LLVMValueRef dimension);
// Room in the function's entry block.
LLVMValueRef build_entry_alloca(LLVMTypeRef type, unsigned alignment);
// The function of that name in the builder's module, declared if need be.
LLVMValueRef declare(const char *name, LLVMTypeRef result, LLVMTypeRef *parameters, unsigned count);

#endif
