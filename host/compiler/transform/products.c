// Hashes and random numbers take the upper half of a product of 32-bit words. instcombine would
// carry out all that follows it in 64 bits, which halves the lanes of a register:
//
//   (uint)((ulong)a * b >> 32)    =>    call @demicl.high_product(a, b)
#include "transform.h"

static bool is_word(LLVMValueRef factor) {
  return LLVMIsAConstantInt(factor)
             ? LLVMConstIntGetZExtValue(factor) <= UINT32_MAX
             : LLVMIsAZExtInst(factor) && LLVMTypeOf(LLVMGetOperand(factor, 0)) == integer_type(32);
}

static bool is_upper_half(LLVMValueRef value) {
  return LLVMGetInstructionOpcode(value) == LLVMLShr &&
         LLVMGetOperand(value, 1) == constant(64, 32);
}

static bool is_used_in_halves(LLVMValueRef product) {
  EACH(user, users(product)) {
    if (!is_upper_half(user) && !(LLVMIsATruncInst(user) && bits_of(LLVMTypeOf(user)) <= 32))
      return false;
  }
  return true;
}

static LLVMValueRef build_word(LLVMValueRef product, unsigned operand) {
  return LLVMBuildTrunc(builder, LLVMGetOperand(product, operand), integer_type(32), "");
}

void mark_high_products(LLVMValueRef kernel) {
  EACH(each, instructions(kernel)) {
    LLVMValueRef product = is_upper_half(each) ? LLVMGetOperand(each, 0) : NULL;
    if (!product || LLVMGetInstructionOpcode(product) != LLVMMul ||
        !is_word(LLVMGetOperand(product, 0)) || !is_word(LLVMGetOperand(product, 1)) ||
        !is_used_in_halves(product))
      continue;
    LLVMPositionBuilderBefore(builder, each);
    LLVMValueRef high = build_high_product(build_word(product, 0), build_word(product, 1));
    LLVMReplaceAllUsesWith(each, LLVMBuildZExt(builder, high, integer_type(64), ""));
  }
}
