// Afterwards, a kernel has:
// - one block that returns, and holds nothing else;
// - only two-way branches, and natural loops whose one latch does not branch;
// - a phi wherever a value leaves a loop;
// - each barrier alone in its block, and a yield in each loop that may wait for another work-item;
// - get_local_id of a constant as its only question about a work-item;
// - no constant expression that holds a variable's address.
#include "transform.h"

static void unify_exits(LLVMValueRef kernel) {
  struct values all = instructions(kernel);
  LLVMBasicBlockRef exit = LLVMAppendBasicBlockInContext(context, kernel, "exit");
  EACH(each, all) {
    if (LLVMIsAReturnInst(each) || LLVMIsAUnreachableInst(each)) {
      LLVMPositionBuilderBefore(builder, each);
      LLVMBuildBr(builder, exit);
      LLVMInstructionEraseFromParent(each);
    }
  }
  LLVMPositionBuilderAtEnd(builder, exit);
  LLVMBuildRetVoid(builder);
}

void canonicalise_control(struct values kernels) {
  run_passes_on(kernels,
                "function(instsimplify,early-cse,dce," LOWER_SWITCH ",sccp,fix-irreducible)");
  EACH(kernel, kernels) {
    expand_constants(kernel);
    unify_exits(kernel);
  }
  run_passes_on(kernels, "function(loop-simplify,break-crit-edges,lcssa)");
  EACH(kernel, kernels) {
    add_yields(kernel);
    EACH(each, instructions(kernel)) {
      if (is_cut(each)) {
        split_before(each);
        split_before(LLVMGetNextInstruction(each));
      }
    }
  }
}

void canonicalise_kernels(LLVMModuleRef module) {
  struct values kernels = our_kernels(module);
  EACH(kernel, kernels) {
    reduce_queries(kernel, kernel);
    generalise_narrowing(kernel);
    find_permutes(kernel);
    EACH(each, instructions(kernel)) {
      if (is_hint(each))
        LLVMInstructionEraseFromParent(each);
    }
  }
  canonicalise_control(kernels);
}
