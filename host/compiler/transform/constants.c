// Turns each constant expression that holds a variable's address into instructions.
#include "transform.h"

// NOLINTNEXTLINE(misc-no-recursion): as deep as an expression.
static LLVMValueRef build_instructions_for(LLVMValueRef value) {
  if (LLVMIsAGlobalValue(value) || !refers_to_variable(value))
    return value;
  struct values operands = operands_of(value);
  for (size_t i = 0; i < operands.count; i++)
    operands.items[i] = build_instructions_for(operands.items[i]);
  if (LLVMIsAConstantExpr(value))
    return build_unfolded(value, operands.items);
  // The builder would fold what it builds on constants.
  LLVMValueRef whole = LLVMBuildFreeze(builder, LLVMGetPoison(LLVMTypeOf(value)), "");
  for (unsigned i = 0; i < operands.count; i++)
    whole = is_vector(LLVMTypeOf(value))
                ? LLVMBuildInsertElement(builder, whole, operands.items[i], constant(32, i), "")
                : LLVMBuildInsertValue(builder, whole, operands.items[i], i, "");
  return whole;
}

// At the start of the kernel, where they precede every use.
void expand_constants(LLVMValueRef kernel) {
  struct map expanded = {0};
  EACH(each, instructions(kernel)) {
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(each); i++) {
      LLVMValueRef operand = LLVMGetOperand(each, i);
      if (LLVMIsAGlobalValue(operand) || !refers_to_variable(operand))
        continue;
      LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel)));
      if (!get(&expanded, operand))
        put(&expanded, operand, build_instructions_for(operand));
      LLVMSetOperand(each, i, get(&expanded, operand));
    }
  }
}
