// Loops that count.
#include "widener.h"

void keep_rolled(LLVMValueRef jump) {
  set_loop_hints(jump, (struct loop_hint[]){
                           {"llvm.loop.unroll.disable", 0}, {"llvm.loop.isvectorized", 1}, {0}});
}

struct counted_loop open_loop(LLVMValueRef begin, unsigned step, LLVMValueRef end) {
  LLVMBasicBlockRef before = LLVMGetInsertBlock(builder);
  struct counted_loop loop = {.step = constant(64, step), .end = end, .header = new_block("items")};
  go_on_in(loop.header);
  loop.counter = LLVMBuildPhi(builder, integer_type(64), "");
  LLVMAddIncoming(loop.counter, &begin, &before, 1);
  return loop;
}

LLVMValueRef close_loop(struct counted_loop loop, bool stays_rolled) {
  LLVMBasicBlockRef latch = LLVMGetInsertBlock(builder), after = new_block("");
  LLVMValueRef next = LLVMBuildNUWAdd(builder, loop.counter, loop.step, "");
  LLVMAddIncoming(loop.counter, &next, &latch, 1);
  LLVMValueRef jump = LLVMBuildCondBr(
      builder, LLVMBuildICmp(builder, LLVMIntULT, next, loop.end, ""), loop.header, after);
  if (stays_rolled)
    keep_rolled(jump);
  LLVMPositionBuilderAtEnd(builder, after);
  return jump;
}
