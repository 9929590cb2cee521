// Puts into each kernel all that deals with work-items, and as much of the rest as is good for it.
#include "analysis/graph.h"
#include "analysis/summaries.h"
#include "transform.h"

// On a function that a later round is to inline.
#define PENDING "demicl-pending"

// In unoptimised instructions.
enum { INLINED_AT_ONCE = 1000 };

// Whether it, or what it calls, has a jump into a loop; or has loops and polls.
static bool has_hard_loop(LLVMValueRef kernel) {
  struct map reached = {0};
  bool has_loop = false, has_poll = false;
  find_reached(kernel, &reached);
  EACH_FUNCTION(function, LLVMGetGlobalParent(kernel)) {
    if (!get(&reached, function) || LLVMIsDeclaration(function))
      continue;
    struct graph graph = build_graph(function);
    if (!is_reducible(&graph))
      return true;
    for (size_t i = 0; i < graph.order.count; i++)
      has_loop |= graph.order.items[i]->loop != NULL;
    EACH(each, instructions(function)) { has_poll |= is_poll(each); }
  }
  return has_loop && has_poll;
}

// NULL if it is to become the code of a work-group.
static const char *why_item_by_item(LLVMValueRef function, const struct summary *kernel) {
  if (kernel->has_primitives)
    return NULL;
  if (kernel->is_opaque)
    return "it calls a function that is not linked in";
  if (kernel->has_dynamic_variable)
    return "the size of its private memory is not a constant";
  // That keeps variables for a debugger, but has only the stack for them, and lets no work-item
  // wait for a later one. A stock pocl also crashes on a jump into a loop.
  if (is_built_with(function, DEBUG_INFO | UNOPTIMISED) && !settings.checks &&
      !kernel->has_large_variable && !has_hard_loop(function))
    return "it is built for a debugger";
  return NULL;
}

// Whether it is inlined in this round: if it is short, or nothing is inlined into it.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the program's calls.
static bool choose(LLVMValueRef function, const struct map *summaries, struct map *choices) {
  static bool answers[] = {false, true};
  if (!get(choices, function)) {
    bool is_chosen = text_attribute(function, PENDING);
    if (is_chosen && ((const struct summary *)get(summaries, function))->size > INLINED_AT_ONCE) {
      EACH(each, instructions(function)) {
        is_chosen &= !callee(each) || !choose(callee(each), summaries, choices);
      }
    }
    put(choices, function, &answers[is_chosen]);
  }
  return *(const bool *)get(choices, function);
}

// LLVM gives each function of a chain of calls a copy of all those below it, before it deletes any.
// So each round takes every other one.
static void inline_in_rounds(LLVMModuleRef module, const struct map *summaries) {
  for (size_t pending = 1; pending;) {
    struct values chosen = {0};
    struct map choices = {0};
    pending = 0;
    EACH_FUNCTION(function, module) {
      if (choose(function, summaries, &choices))
        push(&chosen, function);
      else
        pending += text_attribute(function, PENDING) != NULL;
    }
    EACH(function, chosen) {
      remove_attribute(function, PENDING);
      force_inline(function);
    }
    run_passes(module, "always-inline,globaldce");
  }
}

// Returns whether any function stays besides our kernels and what they call.
static bool set_aside(LLVMModuleRef module, const struct map *summaries) {
  bool has_others = false;
  EACH(kernel, our_kernels(module)) {
    const char *reason = why_item_by_item(kernel, get(summaries, kernel));
    if (!reason)
      continue;
    explain(kernel, format("run item by item, because %s", reason));
    LLVMAddTargetDependentFunctionAttr(kernel, ITEM_BY_ITEM, "");
    LLVMAddTargetDependentFunctionAttr(kernel, REASON, reason);
    has_others = true;
  }
  EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function) || is_kernel(function) ||
        LLVMGetLinkage(function) != LLVMExternalLinkage)
      continue;
    // Only a kernel has lanes, so a portable program cannot export a function that needs them.
    if (((const struct summary *)get(summaries, function))->has_primitives)
      LLVMSetLinkage(function, LLVMInternalLinkage);
    else
      has_others |= LLVMGetFirstUse(function) != NULL;
  }
  return has_others;
}

static void mark_pending(LLVMValueRef function, const struct summary *summary) {
  if (summary->is_inlined && LLVMGetFirstUse(function))
    LLVMAddTargetDependentFunctionAttr(function, PENDING, "");
  remove_attribute(function, "alwaysinline");
  remove_attribute(function, "optnone");
  // A function's own vectors must not limit the registers of the one that it ends up in.
  remove_attribute(function, "min-legal-vector-width");
}

void inline_into_kernels(LLVMModuleRef module) {
  struct map summaries = summarise_functions(module), reached = {0};
  if (set_aside(module, &summaries)) {
    separate_callees(module);
    summaries = summarise_functions(module);
  }
  EACH(kernel, our_kernels(module)) { find_reached(kernel, &reached); }
  EACH_FUNCTION(function, module) {
    if (get(&reached, function) && !LLVMIsDeclaration(function))
      mark_pending(function, get(&summaries, function));
  }
  inline_in_rounds(module, &summaries);
  struct values asking = {0};
  EACH_FUNCTION(function, module) {
    const struct summary *summary = get(&reached, function) ? get(&summaries, function) : NULL;
    if (summary && summary->asks && !summary->is_inlined && !is_kernel(function))
      push(&asking, function);
  }
  pass_answers(asking);
  EACH_FUNCTION(function, module) {
    if (!has_meetings(function))
      remove_false_edges(function);
  }
}
