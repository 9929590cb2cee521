// Before a barrier each work-item notes which it is, and afterwards it takes its neighbour's note
// away. Two rows of notes take turns, so that none is overwritten before it is read.
#include "check.h"

static struct values barriers_in(LLVMValueRef kernel) {
  struct values found = {0};
  EACH(each, instructions(kernel)) {
    if (is_barrier(each))
      push(&found, each);
  }
  return found;
}

LLVMValueRef count_barriers(LLVMValueRef kernel, bool needs_fence) {
  LLVMTypeRef word = integer_type(32);
  LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel)));
  LLVMValueRef count = LLVMBuildAlloca(builder, word, "barriers");
  LLVMBuildStore(builder, constant(32, 0), count);
  EACH(barrier, barriers_in(kernel)) {
    LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(barrier));
    LLVMValueRef step = needs_fence ? LLVMBuildAnd(builder, LLVMGetOperand(barrier, 0),
                                                   constant(32, LOCAL_FENCE), "")
                                    : constant(32, 1);
    LLVMBuildStore(
        builder, LLVMBuildAdd(builder, LLVMBuildLoad2(builder, word, count, ""), step, ""), count);
  }
  return count;
}

static LLVMValueRef build_row(LLVMValueRef count) {
  LLVMValueRef turn = LLVMBuildAnd(builder, LLVMBuildLoad2(builder, integer_type(32), count, ""),
                                   constant(32, 1), "");
  LLVMValueRef shadow =
      LLVMBuildIntToPtr(builder, build_query(LOCAL_START, constant(32, 0)), bytes_type(), "");
  return build_step(build_address(shadow, constant(64, (uint64_t)NOTES * SHADOW_DISTANCE)),
                    SHADOW_DISTANCE / 2, turn);
}

static LLVMValueRef build_note(LLVMValueRef row, LLVMValueRef item, LLVMValueRef value) {
  LLVMValueRef note =
      build_shadow_access(integer_type(32), build_step(row, sizeof(uint32_t), item), value);
  mark(note, NOTE);
  return note;
}

static void check_barrier(LLVMValueRef barrier, LLVMValueRef site, LLVMValueRef count) {
  LLVMValueRef after = LLVMGetNextInstruction(barrier), items = constant(64, 1);
  LLVMPositionBuilderBefore(builder, barrier);
  LLVMValueRef row = build_row(count), item = build_query("get_local_linear_id", NULL);
  build_note(row, item, site);
  LLVMPositionBuilderBefore(builder, after);
  for (unsigned i = 0; i < DIMENSIONS; i++)
    items = LLVMBuildMul(builder, items, build_query("get_local_size", constant(32, i)), "");
  // The last has the first as its neighbour.
  LLVMValueRef next = LLVMBuildAdd(builder, item, constant(64, 1), "");
  LLVMValueRef is_last = LLVMBuildICmp(builder, LLVMIntEQ, next, items, "");
  LLVMValueRef note = LLVMBuildSelect(builder, is_last, build_note(row, constant(64, 0), NULL),
                                      build_note(row, next, NULL), "");
  build_note(row, next, constant(32, 0));
  // A branch, as a choice of address would scatter.
  LLVMBasicBlockRef joined = LLVMGetInstructionParent(after), ahead = split_before(after);
  LLVMBasicBlockRef last = LLVMInsertBasicBlockInContext(context, joined, "last");
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(ahead));
  LLVMPositionBuilderAtEnd(builder, ahead);
  LLVMBuildCondBr(builder, is_last, last, joined);
  LLVMPositionBuilderAtEnd(builder, last);
  build_note(row, constant(64, 0), constant(32, 0));
  LLVMBuildBr(builder, joined);
  LLVMPositionBuilderBefore(builder, after);
  report_unless(
      LLVMBuildICmp(builder, LLVMIntEQ, note, site, ""), after,
      (struct finding){MISSES_BARRIER,
                       NULL,
                       {LLVMBuildSelect(builder, is_last, constant(64, 0), next, ""), note},
                       barrier});
}

void check_barriers(LLVMModuleRef module) {
  EACH(kernel, our_kernels(module)) {
    struct values barriers = barriers_in(kernel);
    if (!barriers.count)
      continue;
    LLVMValueRef count = count_barriers(kernel, false);
    for (size_t i = 0; i < barriers.count; i++)
      check_barrier(barriers.items[i], constant(32, i + 1), count);
  }
}
