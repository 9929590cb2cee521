// Where a run of a vector's elements is cast to both an integer and a real, instcombine moves the
// run to the vector's start once for each cast, and so loses elements in the second. x86 passes a
// short vector as a double, so a call is such a cast. A fence keeps the real's cast out of its
// sight:
//
//   %d = bitcast <4 x i16> %run to double    =>    %v = bitcast <4 x i16> %run to <1 x double>
//                                                  %d = extractelement (fence %v), 0
#include "transform.h"

void shield_swizzles(LLVMValueRef function) {
  EACH(each, instructions(function)) {
    LLVMTypeRef type = LLVMTypeOf(each);
    if (!LLVMIsABitCastInst(each) || is_vector(type) || is_integer(type) || is_pointer(type))
      continue;
    LLVMValueRef source = each;
    while (LLVMIsABitCastInst(source))
      source = LLVMGetOperand(source, 0);
    if (!LLVMIsAShuffleVectorInst(source) && !LLVMIsAInsertElementInst(source))
      continue;
    LLVMPositionBuilderBefore(builder, each);
    LLVMTypeRef single = LLVMVectorType(type, 1);
    LLVMValueRef cast = LLVMBuildBitCast(builder, source, single, "");
    cast = build_intrinsic("llvm.arithmetic.fence", &single, 1, &cast);
    replace(each, LLVMBuildExtractElement(builder, cast, constant(32, 0), ""));
  }
}
