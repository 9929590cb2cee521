// Reading and linking modules.
#ifndef DEMICL_MODULES_H
#define DEMICL_MODULES_H

#include "ir.h"

// A program, as bitcode or as text, for our CPU or for SPIR. It comes back as one for our CPU.
LLVMModuleRef read_program(struct bytes content);
// Reads no function's body until it is linked.
LLVMModuleRef open_library(const char *path);
bool defines(LLVMModuleRef library, const char *name);

// Both use up their second module. Of a library, only what the program needs is taken.
void link_object(LLVMModuleRef program, LLVMModuleRef object);
void link_library(LLVMModuleRef program, LLVMModuleRef library);

#endif
