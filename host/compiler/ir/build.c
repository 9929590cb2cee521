#include "build.h"

#include "types.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>

LLVMValueRef build_call(LLVMValueRef function, LLVMValueRef *arguments) {
  LLVMValueRef call = LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, arguments,
                                     LLVMCountParams(function), "");
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  return call;
}

LLVMValueRef build_address(LLVMValueRef base, LLVMValueRef offset) {
  return LLVMBuildGEP2(builder, integer_type(8), base, &offset, 1, "");
}

static LLVMValueRef current_function(void) {
  return LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder));
}

LLVMValueRef build_intrinsic(const char *name, LLVMTypeRef *types, size_t overloads,
                             LLVMValueRef *arguments) {
  return build_call(LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(current_function()),
                                                LLVMLookupIntrinsicID(name, strlen(name)), types,
                                                overloads),
                    arguments);
}

static LLVMValueRef insert_with(LLVMValueRef instruction, const LLVMValueRef *operands) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    LLVMSetOperand(instruction, (unsigned)i, operands[i]);
  LLVMInsertIntoBuilder(builder, instruction);
  return instruction;
}

LLVMValueRef build_copy(LLVMValueRef instruction, const LLVMValueRef *operands) {
  return insert_with(LLVMInstructionClone(instruction), operands);
}

// The C interface lacks it. From LLVM 19 on it ignores the second argument.
LLVMValueRef as_instruction(LLVMValueRef expression, LLVMValueRef before)
#if LLVM_VERSION_MAJOR < 19
    __asm__("_ZNK4llvm12ConstantExpr16getAsInstructionEPNS_11InstructionE");
#else
    __asm__("_ZNK4llvm12ConstantExpr16getAsInstructionEv");
#endif

LLVMValueRef build_unfolded(LLVMValueRef expression, const LLVMValueRef *operands) {
  return insert_with(as_instruction(expression, NULL), operands);
}

LLVMBasicBlockRef new_block(const char *name) {
  return LLVMAppendBasicBlockInContext(context, current_function(), name);
}

void go_on_in(LLVMBasicBlockRef block) {
  LLVMBuildBr(builder, block);
  LLVMPositionBuilderAtEnd(builder, block);
}

LLVMValueRef declare(const char *name, LLVMTypeRef result, LLVMTypeRef *parameters,
                     unsigned count) {
  LLVMModuleRef module = LLVMGetGlobalParent(current_function());
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  return function
             ? function
             : LLVMAddFunction(module, name, LLVMFunctionType(result, parameters, count, false));
}

LLVMValueRef build_query(const char *name, LLVMValueRef dimension) {
  const char *mangled = format("_Z%zu%s%c", strlen(name), name, dimension ? 'j' : 'v');
  bool is_size_t = dimension || ends_with(name, "_linear_id");
  LLVMTypeRef parameter = integer_type(32);
  return build_call(
      declare(mangled, integer_type(is_size_t ? 64 : 32), &parameter, dimension != NULL),
      &dimension);
}

LLVMValueRef build_entry_alloca(LLVMTypeRef type, unsigned alignment) {
  static LLVMBuilderRef at_entry;
  at_entry = at_entry ? at_entry : LLVMCreateBuilderInContext(context);
  LLVMBasicBlockRef entry =
      LLVMGetEntryBasicBlock(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
  LLVMPositionBuilder(at_entry, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef room = LLVMBuildAlloca(at_entry, type, "");
  if (alignment)
    LLVMSetAlignment(room, alignment);
  return room;
}

LLVMValueRef build_least(LLVMValueRef a, LLVMValueRef b) {
  return build_intrinsic("llvm.umin", &(LLVMTypeRef){LLVMTypeOf(a)}, 1, (LLVMValueRef[]){a, b});
}
