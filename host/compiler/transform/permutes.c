// Finds the shuffles whose masks are not constant, which LLVM has only element by element:
//
//   %a = extractelement %x, %mask.0
//   %b = extractelement %x, %mask.1          =>    %r = call @demicl.permute(%x, %mask)
//   %r = insertelement (insertelement poison, %a, 0), %b, 1
#include "transform.h"

static bool is_extraction_at(LLVMValueRef value, unsigned position) {
  return LLVMIsAExtractElementInst(value) && LLVMIsAConstantInt(LLVMGetOperand(value, 1)) &&
         LLVMConstIntGetZExtValue(LLVMGetOperand(value, 1)) == position;
}

static LLVMValueRef unextended(LLVMValueRef index) {
  return LLVMIsAZExtInst(index) ? LLVMGetOperand(index, 0) : index;
}

static void replace_if_permute(LLVMValueRef last) {
  LLVMValueRef source = NULL, mask = NULL, rest = last;
  unsigned length = length_of(LLVMTypeOf(last));
  for (unsigned i = length; i--; rest = LLVMGetOperand(rest, 0)) {
    if (!LLVMIsAInsertElementInst(rest) || !LLVMIsAConstantInt(LLVMGetOperand(rest, 2)) ||
        LLVMConstIntGetZExtValue(LLVMGetOperand(rest, 2)) != i)
      return;
    LLVMValueRef element = LLVMGetOperand(rest, 1);
    if (!LLVMIsAExtractElementInst(element))
      return;
    LLVMValueRef index = unextended(LLVMGetOperand(element, 1));
    if (!is_extraction_at(index, i) ||
        (source && (source != LLVMGetOperand(element, 0) || mask != LLVMGetOperand(index, 0))))
      return;
    source = LLVMGetOperand(element, 0);
    mask = LLVMGetOperand(index, 0);
  }
  LLVMTypeRef element = element_of(LLVMTypeOf(last));
  if (length < 2 || length_of(LLVMTypeOf(mask)) != length || is_pointer(element) ||
      bits_of(element) != 8 * size_of(element) || bits_of(element) > 64)
    return;
  LLVMPositionBuilderBefore(builder, last);
  replace(last, build_permute(source, mask));
}

void find_permutes(LLVMValueRef kernel) {
  EACH(each, instructions(kernel)) {
    if (LLVMIsAInsertElementInst(each))
      replace_if_permute(each);
  }
}
