// A function's attributes.
#ifndef DEMICL_IR_ATTRIBUTES_H
#define DEMICL_IR_ATTRIBUTES_H

#include "context.h"

unsigned attribute_kind(const char *name);
bool has_attribute(LLVMValueRef function, const char *name);
void add_attribute(LLVMValueRef function, const char *name);
void remove_attribute(LLVMValueRef function, const char *name);
void force_inline(LLVMValueRef function);
// NULL if the function has no such attribute.
const char *text_attribute(LLVMValueRef function, const char *name);

#endif
