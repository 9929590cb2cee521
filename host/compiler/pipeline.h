// The passes in their order.
#ifndef DEMICL_PIPELINE_H
#define DEMICL_PIPELINE_H

#include "ir/ir.h"

// Runs the passes that are named, or all of them for NULL.
void run_pipeline(LLVMModuleRef module, const char *names);

#endif
