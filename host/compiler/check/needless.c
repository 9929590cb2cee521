// Takes out the tests that the shapes prove needless: the notes of barriers that all work-items
// reach together, and the look after a store whose lanes have a place each.
#include "analysis/analysis.h"
#include "check.h"
#include "transform/transform.h"

static bool reach_barriers_together(const struct analysis *analysis) {
  EACH(each, instructions(analysis->kernel)) {
    const struct block *block = is_barrier(each) ? block_of(analysis->graph, each) : NULL;
    if (block && analysis->items[block->index].waiting.count)
      return false;
  }
  return true;
}

// NULL unless the load is sure to find what its own lane has just stored.
static LLVMValueRef own_value(const struct analysis *analysis, LLVMValueRef load) {
  struct shape shape = shape_of(analysis, address_of(load));
  LLVMValueRef store = load;
  while (store && !LLVMIsAStoreInst(store))
    store = LLVMGetPreviousInstruction(store);
  return store && address_of(store) == address_of(load) &&
                 accessed_type(store) == LLVMTypeOf(load) && shape.kind == STRIDED &&
                 magnitude(shape.stride) >= size_of(LLVMTypeOf(load))
             ? LLVMGetOperand(store, 0)
             : NULL;
}

static bool drop_tests(const struct analysis *analysis) {
  bool needs_notes = !reach_barriers_together(analysis), is_changed = false;
  EACH(each, instructions(analysis->kernel)) {
    bool is_needless = !needs_notes && (LLVMGetMetadata(each, metadata_kind(NOTE)) ||
                                        is_report_of(each, MISSES_BARRIER));
    LLVMValueRef own =
        LLVMGetMetadata(each, metadata_kind(SECOND_LOOK)) ? own_value(analysis, each) : NULL;
    if (own || (is_needless && LLVMIsALoadInst(each)))
      replace(each, own ? own : constant(32, 0));
    else if (is_needless)
      LLVMInstructionEraseFromParent(each);
    is_changed |= own || is_needless;
  }
  return is_changed;
}

void drop_needless_tests(LLVMModuleRef module) {
  struct values changed = {0}, without_meetings = {0};
  EACH(kernel, our_kernels(module)) {
    const struct analysis *analysis = analyse_rows(kernel);
    if (analysis->has_yields || !drop_tests(analysis))
      continue;
    push(&changed, kernel);
    if (!has_meetings(kernel))
      push(&without_meetings, kernel);
  }
  run_passes_on(without_meetings, "function(early-cse,adce,simplifycfg)");
  canonicalise_control(changed);
}
