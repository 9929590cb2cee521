#include "summaries.h"

#include "calls.h"
#include "objects.h"

// In unoptimised instructions. A function is inlined while its copies stay under the first of
// these, or while it is under the second.
enum { MOST_COPIED = 40000, SMALL = 400 };
// A kernel's own variables need no stack, of which a thread may have little.
enum { LARGE_VARIABLE = 1 << 10, MOST_STACK = THREAD_STACK_BYTES / 8 };

static bool uses_variable(LLVMValueRef instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (refers_to_variable(LLVMGetOperand(instruction, (unsigned)i)))
      return true;
  return false;
}

static bool is_opaque(LLVMValueRef function) {
  const char *name = name_of(function);
  return LLVMIsDeclaration(function) && !LLVMGetIntrinsicID(function) &&
         !is_primitive_function(function) && !is_query(source_name(function)) &&
         !starts_with(name, "__") && !starts_with(name, "demicl.") &&
         !contains(split(BARRIER " printf", " "), name);
}

static void add_instruction(struct summary *summary, LLVMValueRef instruction) {
  summary->has_barriers |= is_barrier(instruction);
  summary->has_primitives |= is_primitive(instruction);
  summary->is_needed |= is_primitive(instruction) || is_barrier(instruction) ||
                        is_poll(instruction) || is_group_allocation(instruction) ||
                        calls(instruction, "printf");
  summary->asks |=
      is_item_query(instruction) || is_group_query(instruction) || uses_variable(instruction);
  if (!LLVMIsAAllocaInst(instruction))
    return;
  bool is_dynamic = !LLVMIsAConstantInt(LLVMGetOperand(instruction, 0));
  uint64_t size = is_dynamic ? 0 : private_size(instruction);
  summary->stack += size;
  summary->has_large_variable |= size > LARGE_VARIABLE;
  summary->has_dynamic_variable |= is_dynamic;
}

static void add_callee(struct summary *summary, const struct summary *called) {
  summary->is_needed |= called->is_needed;
  summary->asks |= called->asks;
  summary->has_barriers |= called->has_barriers;
  summary->has_primitives |= called->has_primitives;
  summary->has_large_variable |= called->has_large_variable;
  summary->has_dynamic_variable |= called->has_dynamic_variable;
  summary->is_opaque |= called->is_opaque;
}

static bool is_worth_inlining(LLVMValueRef function, const struct summary *summary) {
  uint64_t copies = summary->size * users(function).count;
  bool is_small = summary->size <= SMALL;
  // One that asks is likely to be the kernel's own work, which wants lanes.
  if (summary->asks)
    return is_small || copies <= MOST_COPIED || copies == summary->size;
  if (has_attribute(function, "alwaysinline"))
    return summary->size <= MOST_COPIED;
  // Clang puts noinline on every function that it does not optimise.
  bool is_refused = has_attribute(function, "noinline") && !has_attribute(function, "optnone");
  return !is_refused && (is_small || copies <= MOST_COPIED);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the program's calls.
static const struct summary *summarise(LLVMValueRef function, struct map *summaries) {
  // So that the sum of a whole function's calls cannot overflow.
  const uint64_t most = (uint64_t)1 << 32;
  struct summary *summary = get(summaries, function);
  if (summary) {
    summary->is_recursive |= !summary->is_done;
    return summary;
  }
  put(summaries, function, summary = allocate(sizeof *summary));
  summary->is_opaque = is_opaque(function);
  uint64_t deepest = 0;
  EACH(each, instructions(function)) {
    const struct summary *called = callee(each) ? summarise(callee(each), summaries) : NULL;
    add_instruction(summary, each);
    summary->size += called && called->is_inlined ? called->size : 1;
    if (called) {
      add_callee(summary, called);
      deepest = called->stack > deepest ? called->stack : deepest;
    }
  }
  summary->size = summary->size < most ? summary->size : most;
  summary->stack += deepest;
  summary->is_needed |= summary->stack > MOST_STACK;
  summary->is_done = true;
  summary->is_inlined =
      !LLVMIsDeclaration(function) && (summary->is_needed || is_worth_inlining(function, summary));
  return summary;
}

struct map summarise_functions(LLVMModuleRef module) {
  struct map summaries = {0};
  EACH_FUNCTION(function, module) { summarise(function, &summaries); }
  return summaries;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the program's calls.
void find_reached(LLVMValueRef function, struct map *reached) {
  put(reached, function, function);
  EACH(each, instructions(function)) {
    if (callee(each) && !get(reached, callee(each)))
      find_reached(callee(each), reached);
  }
}
