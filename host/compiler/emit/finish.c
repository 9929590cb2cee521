// LLVM's own optimiser, on code that only the entry points reach.
#include "emit.h"

#include <llvm-c/Comdat.h>

static void hide(LLVMValueRef global) {
  const char *name = name_of(global);
  if (LLVMIsDeclaration(global) || starts_with(name, ENTRY_POINT) ||
      starts_with(name, HOST_CALLS) || starts_with(name, "llvm.") ||
      LLVMGetLinkage(global) == LLVMPrivateLinkage)
    return;
  LLVMSetComdat(global, NULL);
  LLVMSetVisibility(global, LLVMDefaultVisibility);
  LLVMSetLinkage(global, LLVMInternalLinkage);
}

// Not every back end knows SPIR's.
static void use_convention_of_c(LLVMValueRef function) {
  if (LLVMGetFunctionCallConv(function) != LLVMSPIRFUNCCallConv)
    return;
  LLVMSetFunctionCallConv(function, LLVMCCallConv);
  EACH(call, users(function)) {
    if (callee(call) == function)
      LLVMSetInstructionCallConv(call, LLVMCCallConv);
  }
}

// Applications give buffers from malloc to kernels of wide vectors. From AVX on, a move that takes
// any address is as fast.
static void forget_alignment(LLVMValueRef access) {
  if (machine->vector_bits > 128 && is_vector(accessed_type(access)) &&
      !LLVMGetMetadata(access, metadata_kind("nontemporal")))
    LLVMSetAlignment(access, 1);
}

void optimise_fully(LLVMModuleRef module) {
  EACH_VARIABLE(variable, module) { hide(variable); }
  EACH_FUNCTION(function, module) {
    hide(function);
    use_convention_of_c(function);
    EACH(each, instructions(function)) {
      code_facts.has_loose_arithmetic |= is_loose_arithmetic(each);
      if (is_access(each))
        forget_alignment(each);
    }
  }
  run_passes(module, "default<O3>");
}
