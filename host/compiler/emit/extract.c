// Moves loops into functions of their own. LLVM's time for a function grows with the square of its
// loops, and machine code is made for several functions at once.
#include "analysis/graph.h"
#include "emit.h"

// Each round goes one loop deeper.
enum { MANY_LOOPS = 48, MOST_ROUNDS = 4 };

static bool has_many_loops(LLVMValueRef function) {
  struct blocks order = build_graph(function).order;
  size_t count = 0;
  for (size_t i = 0; i < order.count; i++)
    count += is_header(order.items[i]);
  return count > MANY_LOOPS;
}

static bool is_remainder(LLVMValueRef function) {
  EACH_BLOCK(block, function) {
    if (LLVMGetMetadata(LLVMGetBasicBlockTerminator(block), metadata_kind(REMAINDER)))
      return true;
  }
  return false;
}

// Returns the new functions, one for each outermost loop.
static struct values extract(LLVMValueRef function) {
  LLVMValueRef last = LLVMGetLastFunction(LLVMGetGlobalParent(function));
  struct values one = {0}, made = {0};
  push(&one, function);
  run_passes_on(one, "function(loop-simplify,break-crit-edges),loop-extract");
  while ((last = LLVMGetNextFunction(last))) {
    if (!LLVMIsDeclaration(last)) {
      add_attribute(last, "noinline");
      push(&made, last);
    }
  }
  return made;
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_ROUNDS deep.
static void extract_all(LLVMValueRef function, unsigned rounds) {
  struct values made = extract(function);
  EACH(each, made) {
    if (rounds > 1 && has_many_loops(each))
      extract_all(each, rounds - 1);
  }
}

// The loops of the widest version go back, so as to cost no call.
static void extract_remainders(LLVMValueRef function) {
  EACH(each, extract(function)) {
    if (!is_remainder(each))
      force_inline(each);
  }
  run_passes(LLVMGetGlobalParent(function), "always-inline");
}

void extract_loops(LLVMModuleRef module) {
  EACH(function, functions(module)) {
    if (LLVMIsDeclaration(function) || has_attribute(function, "optnone") ||
        !number_attribute(function, LANE_COUNT))
      continue;
    // gdb breaks at only one copy of a line in a function.
    bool gains = settings.keeps_debug_info ||
                 (!is_optimised_fully() && instructions(function).count > WORTH_A_PROCESS);
    if (has_many_loops(function))
      extract_all(function, MOST_ROUNDS);
    else if (gains && is_remainder(function))
      extract_remainders(function);
  }
}
