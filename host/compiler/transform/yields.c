// Puts a yield into each loop that may wait for another work-item.
#include "analysis/graph.h"
#include "transform.h"

// A retry of compare-exchange with the value that it found is lock-free: someone always gets on.
static bool is_retry(LLVMValueRef poll, const struct graph *graph, const struct loop *loop) {
  LLVMValueRef expected = LLVMIsAAtomicCmpXchgInst(poll) ? LLVMGetOperand(poll, 1) : NULL;
  return expected && LLVMIsAInstruction(expected) && is_in_loop(block_of(graph, expected), loop);
}

// Whether what the poll reads decides a branch of the loop, other than by way of a retry.
static bool steers_loop(LLVMValueRef poll, const struct graph *graph, const struct loop *loop) {
  struct map seen = {0};
  struct values reached = {0};
  bool decides = false;
  push(&reached, poll);
  for (size_t next = 0; next < reached.count; next++) {
    LLVMValueRef value = reached.items[next];
    if (is_retry(value, graph, loop))
      return false;
    decides |= LLVMIsABranchInst(value) != NULL;
    // What is stored in private memory may be read anywhere.
    decides |=
        LLVMIsAStoreInst(value) && LLVMIsAAllocaInst(underlying_object(LLVMGetOperand(value, 1)));
    EACH(user, users(value)) {
      if (!get(&seen, user) && block_of(graph, user) && is_in_loop(block_of(graph, user), loop)) {
        put(&seen, user, user);
        push(&reached, user);
      }
    }
  }
  return decides;
}

void add_yields(LLVMValueRef kernel) {
  struct graph graph = build_graph(kernel);
  struct map has_yield = {0};
  EACH(each, instructions(kernel)) {
    const struct block *block = is_poll(each) ? block_of(&graph, each) : NULL;
    for (const struct loop *loop = block ? block->loop : NULL; loop; loop = loop->parent) {
      if (get(&has_yield, loop) || !steers_loop(each, &graph, loop))
        continue;
      put(&has_yield, loop, each);
      struct blocks sources = loop->header->predecessors;
      const struct block *latch = sources.items[is_in_loop(sources.items[1], loop)];
      LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(latch->ref));
      build_marker(YIELD, LLVMVoidTypeInContext(context));
    }
  }
}
