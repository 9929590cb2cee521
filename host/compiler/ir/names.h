// Names, and their mangling.
#ifndef DEMICL_IR_NAMES_H
#define DEMICL_IR_NAMES_H

#include "context.h"

const char *name_of(LLVMValueRef value);
void set_name(LLVMValueRef value, const char *name);
// A function's name as a kernel spells it: without mangling, and without pocl's prefix or ours.
const char *source_name(LLVMValueRef function);
// The mangled types that follow that name, or NULL if the name is not mangled.
const char *mangled_parameters(LLVMValueRef function);
const char *mangle(const char *name, const char *parameters);

#endif
