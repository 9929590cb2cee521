// Types, and integer constants.
#ifndef DEMICL_IR_TYPES_H
#define DEMICL_IR_TYPES_H

#include "context.h"

LLVMTypeRef integer_type(unsigned bits);
LLVMTypeRef bytes_type(void);
bool is_pointer(LLVMTypeRef type);
bool is_void(LLVMTypeRef type);
bool is_integer(LLVMTypeRef type);
bool is_vector(LLVMTypeRef type);
bool is_aggregate(LLVMTypeRef type);
// A scalar counts as a vector of one.
unsigned length_of(LLVMTypeRef type);
LLVMTypeRef element_of(LLVMTypeRef type);
// A scalar or a vector, as `shape` is.
LLVMTypeRef with_element(LLVMTypeRef shape, LLVMTypeRef element);
// Of a struct or an array.
unsigned field_count(LLVMTypeRef type);
LLVMTypeRef field_of(LLVMTypeRef type, unsigned index);
// In bytes, with any padding after it.
uint64_t size_of(LLVMTypeRef type);
unsigned bits_of(LLVMTypeRef type);
LLVMValueRef constant(unsigned bits, unsigned long long value);

#endif
