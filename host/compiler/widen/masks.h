// The lanes' bits: as masks in registers, and as words in memory.
#ifndef DEMICL_WIDEN_MASKS_H
#define DEMICL_WIDEN_MASKS_H

#include "ir/ir.h"

LLVMValueRef build_as_integer(LLVMValueRef bits);
LLVMValueRef build_all(LLVMValueRef bits);

// A mask says which lanes are active, and is NULL where all are. Without AVX-512 it has the sign
// bit of a word for each, as the instructions want it: LLVM would pack i1s into shorts between
// blocks.
LLVMTypeRef mask_type(unsigned width);
LLVMValueRef build_bits(LLVMValueRef mask);
LLVMValueRef build_masked(LLVMValueRef mask, LLVMValueRef bits);
LLVMValueRef build_any(LLVMValueRef mask);

// In memory, each element of a wide value has an address of its own.
LLVMTypeRef memory_type(LLVMTypeRef type);
LLVMValueRef build_to_memory(LLVMValueRef value);
LLVMValueRef build_from_memory(LLVMValueRef stored, LLVMTypeRef type);

#endif
