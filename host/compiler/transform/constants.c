// Turns each constant expression that holds a variable's address into instructions.
#include "transform.h"

// NOLINTNEXTLINE(misc-no-recursion): as deep as an expression.
static LLVMValueRef build_instructions_for(LLVMValueRef expression) {
  if (LLVMIsAGlobalValue(expression))
    // The builder would fold what it builds on a constant. Later passes remove this.
    return LLVMBuildFreeze(builder, expression, "");
  struct values operands = operands_of(expression);
  for (size_t i = 0; i < operands.count; i++)
    if (refers_to_variable(operands.items[i]))
      operands.items[i] = build_instructions_for(operands.items[i]);
  LLVMTypeRef type = LLVMTypeOf(expression);
  LLVMOpcode opcode = LLVMIsAConstantExpr(expression) ? LLVMGetConstOpcode(expression) : 0;
  if (opcode == LLVMGetElementPtr)
    return LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(expression), operands.items[0],
                         operands.items + 1, (unsigned)operands.count - 1, "");
  if (opcode == LLVMICmp)
    return LLVMBuildICmp(builder, LLVMGetICmpPredicate(expression), operands.items[0],
                         operands.items[1], "");
  if (opcode == LLVMSelect)
    return LLVMBuildSelect(builder, operands.items[0], operands.items[1], operands.items[2], "");
  if (opcode)
    return operands.count == 1
               ? LLVMBuildCast(builder, opcode, operands.items[0], type, "")
               : LLVMBuildBinOp(builder, opcode, operands.items[0], operands.items[1], "");
  LLVMValueRef whole = LLVMGetPoison(type);
  for (unsigned i = 0; i < operands.count; i++)
    whole = is_vector(type)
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
  EACH(each, block_instructions(LLVMGetEntryBasicBlock(kernel))) {
    if (LLVMIsAFreezeInst(each) && LLVMIsAGlobalValue(LLVMGetOperand(each, 0)))
      replace(each, LLVMGetOperand(each, 0));
  }
}
