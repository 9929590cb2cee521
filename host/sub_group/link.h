// Brings the bodies of builtins into a program.
#ifndef DEMICL_LINK_H
#define DEMICL_LINK_H

#include "ir.h"

// Defines the sub-group functions that the module calls, in whichever calling convention it has.
// Returns whether there were any.
bool link_sub_group_functions(LLVMModuleRef module, const char *library);

// Defines the asynchronous copies and work-group functions that it calls.
void link_work_group_functions(LLVMModuleRef module, const char *library);

#endif
