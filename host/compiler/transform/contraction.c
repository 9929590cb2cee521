// LLVM may fuse a multiply-add in one place, and round its product in another where it knows the
// factors. This decides once, so that all variants of a kernel give the same bits.
#include "transform.h"

static LLVMValueRef build_settled(LLVMValueRef call) {
  LLVMValueRef *operands = operands_of(call).items;
  if (has_fma())
    return build_intrinsic("llvm.fma", &(LLVMTypeRef){LLVMTypeOf(call)}, 1, operands);
  LLVMValueRef product = with_flags_of(call, LLVMBuildFMul(builder, operands[0], operands[1], ""));
  return LLVMBuildFAdd(builder, product, operands[2], "");
}

void settle_contractions(LLVMModuleRef module) {
  EACH(function, functions(module)) {
    if (!starts_with(name_of(function), "llvm.fmuladd.") || ends_with(name_of(function), "f16"))
      continue;
    EACH(call, users(function)) {
      LLVMPositionBuilderBefore(builder, call);
      replace(call, with_flags_of(call, build_settled(call)));
    }
  }
}
