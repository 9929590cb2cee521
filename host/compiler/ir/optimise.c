#include "optimise.h"

#include "attributes.h"

#include <llvm-c/Transforms/PassBuilder.h>

void run_passes(LLVMModuleRef module, const char *pipeline) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetSLPVectorization(options, true);
  LLVMErrorRef error = LLVMRunPasses(module, pipeline, target_machine(), options);
  if (error)
    bug("LLVM cannot run '%s': %s", pipeline, LLVMGetErrorMessage(error));
  LLVMDisposePassBuilderOptions(options);
}

// Passes leave alone a function that is not to be optimised.
void run_passes_on(struct values chosen, const char *pipeline) {
  if (!chosen.count)
    return;
  LLVMModuleRef module = LLVMGetGlobalParent(chosen.items[0]);
  struct map is_chosen = {0};
  struct values others = {0};
  EACH(function, chosen) { put(&is_chosen, function, function); }
  EACH_FUNCTION(function, module) {
    if (!get(&is_chosen, function) && !has_attribute(function, "optnone"))
      push(&others, function);
  }
  EACH(function, others) { add_attribute(function, "optnone"); }
  run_passes(module, pipeline);
  EACH(function, others) { remove_attribute(function, "optnone"); }
}
