// Leaves out, and reports, each access that is not within its object.
#include "check.h"

static void check_range(LLVMValueRef instruction, unsigned operand, LLVMValueRef size,
                        enum fault fault, struct map *known) {
  LLVMPositionBuilderBefore(builder, instruction);
  struct origin origin = origin_of(LLVMGetOperand(instruction, operand), known);
  if (!origin.name)
    return;
  LLVMPositionBuilderBefore(builder, instruction);
  mark(instruction, CHECKED);
  size = LLVMBuildZExtOrBitCast(builder, size, integer_type(64), "");
  LLVMValueRef places = LLVMBuildSelect(
      builder, LLVMBuildICmp(builder, LLVMIntULE, size, origin.object_size, ""),
      LLVMBuildSub(builder, LLVMBuildAdd(builder, origin.object_size, constant(64, 1), ""), size,
                   ""),
      constant(64, 0), "");
  guard(LLVMBuildICmp(builder, LLVMIntULT, origin.offset, places, ""), instruction,
        (struct finding){fault, origin.name, {origin.offset, size, origin.object_size}, NULL});
}

static LLVMValueRef bytes_of(LLVMValueRef value) {
  return constant(64, LLVMStoreSizeOfType(data_layout(), LLVMTypeOf(value)));
}

static void check_instruction(LLVMValueRef each, struct map *known) {
  if (LLVMIsALoadInst(each)) {
    check_range(each, 0, bytes_of(each), READS_OUTSIDE, known);
  } else if (LLVMIsAStoreInst(each)) {
    check_range(each, 1, bytes_of(LLVMGetOperand(each, 0)), WRITES_OUTSIDE, known);
  } else if (LLVMIsAAtomicRMWInst(each) || LLVMIsAAtomicCmpXchgInst(each)) {
    check_range(each, 0, bytes_of(LLVMGetOperand(each, 1)), WRITES_OUTSIDE, known);
  } else if (LLVMIsAMemIntrinsic(each)) {
    check_range(each, 0, LLVMGetOperand(each, 2), WRITES_OUTSIDE, known);
    if (!LLVMIsAMemSetInst(each))
      check_range(each, 1, LLVMGetOperand(each, 2), READS_OUTSIDE, known);
  }
}

static bool is_private(LLVMValueRef instruction) {
  LLVMValueRef address = is_access(instruction)             ? address_of(instruction)
                         : LLVMIsAMemIntrinsic(instruction) ? LLVMGetOperand(instruction, 0)
                                                            : NULL;
  return address && LLVMIsAAllocaInst(underlying_object(address));
}

static void check_kernel(LLVMValueRef kernel, bool is_last_round) {
  struct map known = {0};
  EACH(each, instructions(kernel)) {
    // LLVM would take the test to hold.
    if (LLVMIsAGetElementPtrInst(each))
      LLVMSetIsInBounds(each, false);
    if (!LLVMGetMetadata(each, metadata_kind(CHECKED)) && (is_last_round || is_private(each)))
      check_instruction(each, &known);
    if (is_last_round && calls(each, NAME_OF)) {
      LLVMPositionBuilderBefore(builder, each);
      LLVMValueRef name = origin_of(LLVMGetOperand(each, 0), &known).name;
      replace(each, name ? name : text_constant(""));
    }
  }
}

// sroa shows where the addresses in structs come from, but silently drops what is plainly outside a
// private array. So there is a round before it, and one after.
void check_private_arrays(LLVMModuleRef module) {
  struct values kernels = our_kernels(module);
  run_passes_on(kernels, "function(mem2reg)");
  EACH(kernel, kernels) { check_kernel(kernel, false); }
  run_passes_on(kernels, "function(sroa)");
}

void check_bounds(LLVMModuleRef module) {
  EACH(kernel, our_kernels(module)) { check_kernel(kernel, true); }
  // In a function that was too large to inline.
  LLVMValueRef name_of_object = LLVMGetNamedFunction(module, NAME_OF);
  EACH(call, name_of_object ? users(name_of_object) : (struct values){0}) {
    LLVMPositionBuilderBefore(builder, call);
    replace(call, text_constant(""));
  }
}
