// Where OpenCL leaves only an operation's own result unspecified, LLVM takes the whole program to
// be undefined, and x86 traps. These get a result for every input:
//
//   %q = udiv i32 %x, %y           =>    %q = udiv i32 %x, umax(%y, 1)
//   %i = fptosi float %f to i32    =>    %i = freeze (fptosi float %f to i32)
#include "transform.h"

static void follow_with(LLVMValueRef instruction, LLVMValueRef first_user, LLVMValueRef result) {
  LLVMReplaceAllUsesWith(instruction, result);
  LLVMSetOperand(first_user, 0, instruction);
}

// Only the divisor is looked at, so that one which all lanes share stays shared.
static void guard_division(LLVMValueRef division, LLVMOpcode opcode) {
  LLVMValueRef divisor = LLVMGetOperand(division, 1), one = build_number(LLVMTypeOf(divisor), 1);
  if (LLVMIsAConstantInt(divisor) && LLVMConstIntGetSExtValue(divisor) > 0)
    return;
  LLVMTypeRef type = LLVMTypeOf(divisor);
  bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
  LLVMPositionBuilderBefore(builder, division);
  // A program may set only the elements of a vector whose quotients it wants.
  if (is_vector(type) && !LLVMIsAConstant(divisor))
    divisor = LLVMBuildFreeze(builder, divisor, "");
  LLVMValueRef is_unsafe =
      is_signed
          ? LLVMBuildICmp(builder, LLVMIntULE, LLVMBuildAdd(builder, divisor, one, ""), one, "")
          : LLVMBuildIsNull(builder, divisor, "");
  LLVMSetOperand(division, 1, LLVMBuildSelect(builder, is_unsafe, one, divisor, ""));
  if (opcode != LLVMSDiv)
    return;
  LLVMValueRef negates = LLVMBuildSExt(builder, is_unsafe, type, "");
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(division));
  LLVMValueRef flipped = LLVMBuildXor(builder, division, negates, "");
  follow_with(division, flipped, LLVMBuildSub(builder, flipped, negates, ""));
}

// The back end converts to 32 bits too, but takes the upper ones for known, even under a freeze. A
// result that is out of range then spills into its neighbour's.
static void convert_through_int(LLVMValueRef conversion) {
  LLVMTypeRef type = LLVMTypeOf(conversion);
  LLVMPositionBuilderBefore(builder, conversion);
  LLVMValueRef wide = LLVMBuildFPToSI(builder, LLVMGetOperand(conversion, 0),
                                      with_element(type, integer_type(32)), "");
  replace(conversion, LLVMBuildTrunc(builder, LLVMBuildFreeze(builder, wide, ""), type, ""));
}

void make_total(LLVMModuleRef module) {
  EACH_FUNCTION(function, module) {
    EACH(each, instructions(function)) {
      LLVMOpcode opcode = LLVMGetInstructionOpcode(each);
      bool converts = opcode == LLVMFPToSI || opcode == LLVMFPToUI;
      if (is_integer_division(each)) {
        guard_division(each, opcode);
      } else if (converts && bits_of(element_of(LLVMTypeOf(each))) < 32) {
        convert_through_int(each);
      } else if (converts) {
        LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(each));
        LLVMValueRef frozen = LLVMBuildFreeze(builder, each, "");
        follow_with(each, frozen, frozen);
      }
    }
  }
}
