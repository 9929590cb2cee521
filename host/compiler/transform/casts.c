// Where a CPU cannot convert a vector of unsigned integers, LLVM converts the two halves of each
// and scales the upper by 2^16, which as a half is infinite. Going through float rounds only once:
// an integer that float cannot hold is far beyond the largest half.
#include "transform.h"

void cast_through_float(LLVMModuleRef module) {
  EACH_FUNCTION(function, module) {
    EACH(each, instructions(function)) {
      LLVMTypeRef type = LLVMTypeOf(each);
      if (!LLVMIsAUIToFPInst(each) || LLVMGetTypeKind(element_of(type)) != LLVMHalfTypeKind)
        continue;
      LLVMPositionBuilderBefore(builder, each);
      LLVMTypeRef wide = with_element(type, LLVMFloatTypeInContext(context));
      LLVMValueRef exact = LLVMBuildUIToFP(builder, LLVMGetOperand(each, 0), wide, "");
      replace(each, LLVMBuildFPTrunc(builder, exact, type, ""));
    }
  }
}
