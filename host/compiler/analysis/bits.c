// What is known of a value's bits.
#include "analysis.h"

// NOLINTNEXTLINE(misc-no-recursion): bounded by `depth`.
static unsigned low_zeros(LLVMValueRef value, int depth) {
  if (bits_of(LLVMTypeOf(value)) > 64)
    return 0;
  if (LLVMIsAConstantInt(value))
    return LLVMIsNull(value) ? 64 : (unsigned)__builtin_ctzll(LLVMConstIntGetZExtValue(value));
  if (!depth || !(LLVMIsABinaryOperator(value) || LLVMIsASExtInst(value) ||
                  LLVMIsAZExtInst(value) || LLVMIsATruncInst(value)))
    return 0;
  unsigned left = low_zeros(LLVMGetOperand(value, 0), depth - 1);
  if (!LLVMIsABinaryOperator(value))
    return left;
  LLVMValueRef second = LLVMGetOperand(value, 1);
  unsigned right = low_zeros(second, depth - 1);
  switch (LLVMGetInstructionOpcode(value)) {
  case LLVMShl:
    return left + (LLVMIsAConstantInt(second) ? (unsigned)LLVMConstIntGetZExtValue(second) : 0);
  case LLVMMul:
    return left + right;
  case LLVMAnd:
    return left > right ? left : right;
  case LLVMAdd:
  case LLVMSub:
  case LLVMOr:
    return left < right ? left : right;
  default:
    return 0;
  }
}

bool is_disjoint_or(LLVMValueRef instruction) {
  LLVMValueRef right = LLVMGetOperand(instruction, 1);
  unsigned zeros = low_zeros(LLVMGetOperand(instruction, 0), 4);
  return LLVMIsAConstantInt(right) &&
         (zeros >= 64 || LLVMConstIntGetZExtValue(right) >> zeros == 0);
}
