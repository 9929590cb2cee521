// The pass that turns the code of a work-item into that of a work-group.
#ifndef DEMICL_WIDEN_WIDEN_H
#define DEMICL_WIDEN_WIDEN_H

#include "ir/ir.h"

void widen_kernels(LLVMModuleRef module);

#endif
