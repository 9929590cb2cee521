// The passes in their order.
#ifndef DEMICL_PIPELINE_H
#define DEMICL_PIPELINE_H

#include "ir/ir.h"

enum stage {
  LINKING,    // brings in the builtins, and finds the program's errors
  PREPARING,  // makes each kernel one function
  GENERATING, // makes that the code of a work-group
};

// `names` has commas between them.
void check_pass_names(const char *names);
// Runs those of the stage's passes that are named, or all of them for NULL.
void run_stage(LLVMModuleRef module, enum stage stage, const char *names);

#endif
