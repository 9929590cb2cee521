// The build options of each function, which in a linked program are those of its own object.
#ifndef DEMICL_IR_OPTIONS_H
#define DEMICL_IR_OPTIONS_H

#include "context.h"
#include "interface.h"

// Whether it has all these of enum build_flag. Outside a link, the settings tell.
bool is_built_with(LLVMValueRef function, unsigned flags);
// Before an object is linked. The settings are then the options of the link.
void record_options(LLVMModuleRef object, unsigned flags);

#endif
