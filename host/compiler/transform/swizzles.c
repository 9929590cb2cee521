// Where a run of a vector's elements is cast to both an integer and a real, instcombine moves the
// run to the vector's start once for each cast, and so loses elements in the second. x86 passes a
// short vector as a double, so a call is such a cast. A fence keeps the real's cast out of its
// sight:
//
//   %d = bitcast <4 x i16> %run to double    =>    %v = bitcast <4 x i16> %run to <1 x double>
//                                                  %d = extractelement (fence %v), 0
#include "transform.h"

static LLVMValueRef before_casts(LLVMValueRef value) {
  while (LLVMIsABitCastInst(value))
    value = LLVMGetOperand(value, 0);
  return value;
}

void shield_swizzles(LLVMValueRef function) {
  // A call that was inlined casts there and back, and the fence would hide the elements.
  EACH(each, instructions(function)) {
    if (LLVMIsABitCastInst(each) && LLVMTypeOf(before_casts(each)) == LLVMTypeOf(each))
      replace(each, before_casts(each));
  }
  EACH(each, instructions(function)) {
    LLVMTypeRef type = LLVMTypeOf(each);
    if (!LLVMIsABitCastInst(each) || is_vector(type) || is_integer(type) || is_pointer(type))
      continue;
    LLVMValueRef source = before_casts(each);
    if (!LLVMIsAShuffleVectorInst(source) && !LLVMIsAInsertElementInst(source))
      continue;
    LLVMPositionBuilderBefore(builder, each);
    LLVMTypeRef single = LLVMVectorType(type, 1);
    LLVMValueRef cast = LLVMBuildBitCast(builder, source, single, "");
    cast = build_intrinsic("llvm.arithmetic.fence", &single, 1, &cast);
    replace(each, LLVMBuildExtractElement(builder, cast, constant(32, 0), ""));
  }
}
