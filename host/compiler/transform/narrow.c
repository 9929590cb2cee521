// Replaces F16C's conversion to half with NARROW, which has a form for any number of lanes.
#include "transform.h"

// How many of its first elements have a value.
static unsigned filled_length(LLVMValueRef vector) {
  if (LLVMIsAInsertElementInst(vector) && LLVMIsUndef(LLVMGetOperand(vector, 0)) &&
      LLVMIsNull(LLVMGetOperand(vector, 2)))
    return 1;
  unsigned length = length_of(LLVMTypeOf(vector));
  while (LLVMIsAShuffleVectorInst(vector) && length > 1 && LLVMGetMaskValue(vector, length - 1) < 0)
    length--;
  return length;
}

// F16C's intrinsic takes four or eight floats, of which some may be padding, and gives eight
// halves.
static LLVMValueRef build_narrow_for(LLVMValueRef call) {
  LLVMValueRef floats = LLVMGetOperand(call, 0), rounding = LLVMGetOperand(call, 1),
               zero = constant(32, 0);
  unsigned length =
      filled_length(floats) <= 2 ? filled_length(floats) : length_of(LLVMTypeOf(floats));
  if (length > 1)
    return build_slice(build_narrow(build_slice(floats, 0, length), rounding), 0, 8);
  LLVMValueRef half = build_narrow(LLVMBuildExtractElement(builder, floats, zero, ""), rounding);
  return LLVMBuildInsertElement(builder, LLVMGetPoison(LLVMTypeOf(call)), half, zero, "");
}

void generalise_narrowing(LLVMValueRef kernel) {
  EACH(each, instructions(kernel)) {
    LLVMPositionBuilderBefore(builder, each);
    if (starts_with(called_builtin(each), "llvm.x86.vcvtps2ph."))
      replace(each, build_narrow_for(each));
  }
}
