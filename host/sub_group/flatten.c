#include "flatten.h"

#include "builtins.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <llvm/Config/llvm-config.h>

#if LLVM_VERSION_MAJOR < 19
#define LOWER_SWITCH "lowerswitch"
#else
#define LOWER_SWITCH "lower-switch"
#endif

// A loop as the source has it: the blocks from its header to the last that jumps back there.
struct span {
  LLVMBasicBlockRef header;
  size_t first, last;
};

static struct span *find_spans(LLVMValueRef function, struct map *by_block) {
  struct span *spans = allocate(LLVMCountBasicBlocks(function) * sizeof *spans);
  size_t position = 0;
  EACH_BLOCK(block, function) {
    spans[position] = (struct span){block, position, position};
    put(by_block, block, &spans[position]);
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(jump); i++) {
      struct span *earlier = get(by_block, LLVMGetSuccessor(jump, i));
      if (earlier)
        earlier->last = position;
    }
    position++;
  }
  return spans;
}

// Whether a lane can come to the span's end only through its header. A span that a goto enters, or
// a cleanup block that Clang has placed early, is no loop.
static bool has_one_entry(const struct span *span, const struct span *spans,
                          const struct map *by_block) {
  for (size_t position = span->first + 1; position <= span->last; position++) {
    struct values jumps = users(LLVMBasicBlockAsValue(spans[position].header));
    for (size_t i = 0; i < jumps.count; i++) {
      const struct span *from = get(by_block, LLVMGetInstructionParent(jumps.items[i]));
      if (from->first < span->first || from->first > span->last)
        return false;
    }
  }
  return !LLVMIsAPHINode(LLVMGetFirstInstruction(span->header));
}

static LLVMValueRef build_opaque_zero(LLVMModuleRef module) {
  LLVMValueRef function = LLVMGetNamedFunction(module, OPAQUE_ZERO);
  if (!function)
    function =
        LLVMAddFunction(module, OPAQUE_ZERO, LLVMFunctionType(integer_type(32), NULL, 0, false));
  return build_call(function, NULL);
}

// In `for (...) if (c) { f(); break; }`, lanes that call f in different iterations do not meet.
// But f is outside the loop as LLVM sees loops, and only the order of unoptimised blocks says
// otherwise. So each `break` and `return` gets a false edge back to the loops that it leaves.
static void keep_exits_in_loops(LLVMValueRef function) {
  struct map by_block = {0};
  const struct span *spans = find_spans(function, &by_block);
  size_t count = LLVMCountBasicBlocks(function);
  for (size_t position = 0; position < count; position++) {
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(spans[position].header), choice = NULL;
    if (!LLVMIsABranchInst(jump) || LLVMIsConditional(jump))
      continue;
    const struct span *target = get(&by_block, LLVMGetSuccessor(jump, 0));
    for (const struct span *span = spans; span->first < position; span++) {
      if (span->last <= position || target->first <= span->last ||
          !has_one_entry(span, spans, &by_block))
        continue;
      if (!choice) {
        LLVMPositionBuilderBefore(builder, jump);
        choice = LLVMBuildSwitch(builder, build_opaque_zero(LLVMGetGlobalParent(function)),
                                 target->header, 1);
        LLVMInstructionEraseFromParent(jump);
      }
      LLVMAddCase(choice, constant(32, LLVMGetNumSuccessors(choice)), span->header);
    }
  }
}

// A struct argument is one copy for the whole launch, which a work-item may yet write to.
static void copy_struct_arguments(LLVMValueRef kernel) {
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(kernel));
  for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
    LLVMAttributeRef by_value = LLVMGetEnumAttributeAtIndex(kernel, i + 1, attribute_kind("byval"));
    if (!by_value)
      continue;
    LLVMTypeRef type = LLVMGetTypeAttributeValue(by_value);
    LLVMAttributeRef alignment =
        LLVMGetEnumAttributeAtIndex(kernel, i + 1, attribute_kind("align"));
    LLVMValueRef argument = LLVMGetParam(kernel, i);
    LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel)));
    LLVMValueRef copy = LLVMBuildAlloca(builder, type, "");
    if (alignment && LLVMGetEnumAttributeValue(alignment) > LLVMGetAlignment(copy))
      LLVMSetAlignment(copy, (unsigned)LLVMGetEnumAttributeValue(alignment));
    LLVMReplaceAllUsesWith(argument, copy);
    LLVMBuildMemCpy(builder, copy, 1, argument, 1, constant(64, LLVMABISizeOfType(layout, type)));
  }
}

void prepare_program(LLVMModuleRef module) {
  LLVMStripModuleDebugInfo(module);
  EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function))
      continue;
    // Clang puts both on every function that it does not optimise.
    if (has_attribute(function, "optnone")) {
      remove_attribute(function, "optnone");
      remove_attribute(function, "noinline");
    }
    keep_exits_in_loops(function);
    if (is_kernel(function))
      copy_struct_arguments(function);
  }
}

static bool uses_variable(LLVMValueRef instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (refers_to_variable(LLVMGetOperand(instruction, (unsigned)i)))
      return true;
  return false;
}

// Whether the schedule or isolate_body has to see what the function does.
static bool must_be_inlined(LLVMValueRef function, const struct map *inlined) {
  struct values all = instructions(function);
  for (size_t i = 0; i < all.count; i++) {
    LLVMValueRef each = all.items[i];
    if (is_primitive(each) || is_item_query(each) || is_barrier(each) || is_poll(each) ||
        is_group_query(each) || is_group_allocation(each) || uses_variable(each) ||
        calls(each, "printf") || (callee(each) && get(inlined, callee(each))))
      return true;
  }
  return false;
}

// Calls that are left would run outside the schedule.
static void require_inlined(LLVMModuleRef module, const struct map *inlined) {
  EACH_FUNCTION(function, module) {
    if (!get(inlined, function))
      continue;
    struct values all = users(function);
    for (size_t i = 0; i < all.count; i++)
      if (LLVMIsAInstruction(all.items[i]) && !calls(all.items[i], MEET))
        fail("cannot use sub-groups with the function %s, which is recursive or called through a "
             "pointer",
             source_name(function));
  }
}

void flatten_kernels(LLVMModuleRef module) {
  struct map inlined = {0};
  for (size_t before = SIZE_MAX; before != inlined.count;) {
    before = inlined.count;
    EACH_FUNCTION(function, module) {
      if (!get(&inlined, function) && must_be_inlined(function, &inlined)) {
        put(&inlined, function, function);
        force_inline(function);
        if (!is_kernel(function))
          LLVMSetLinkage(function, LLVMInternalLinkage);
      }
    }
  }
  // Nothing here may merge, move or copy a call. sccp drops the blocks that nothing leads to.
  // Back edges are merged while there are no phis,
  // which loop-simplify would take for signs of a nested loop.
  run_passes(module, "always-inline,function(sccp," LOWER_SWITCH
                     ",fix-irreducible,loop-simplify,sroa,early-cse)");
  require_inlined(module, &inlined);
}

void unroll_short_loops(LLVMModuleRef module) {
  run_passes(module,
             "function(sccp,loop(loop-unroll-full),sroa,early-cse,sccp,dce,loop-simplify,lcssa)");
}

void remove_false_edges(LLVMModuleRef module) {
  LLVMValueRef function = LLVMGetNamedFunction(module, OPAQUE_ZERO);
  struct values all = function ? users(function) : (struct values){0};
  for (size_t i = 0; i < all.count; i++)
    replace(all.items[i], constant(32, 0));
}
