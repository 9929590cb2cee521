// Puts into each kernel all that deals with work-items, and as much of the rest as is good for it.
#include "transform.h"

// In unoptimised instructions. A function is inlined while its copies stay under the first of
// these, or while it is under the second.
enum { MOST_COPIED = 40000, SMALL = 400 };
enum { LARGE_PRIVATE_BYTES = 64 << 10 };

struct summary {
  enum { UNVISITED, OPEN, DONE } state;
  // With all that is inlined into it.
  uint64_t size;
  bool is_needed, is_inlined, is_recursive;
  // It calls what we cannot see into: a function that is yet to be linked, or pocl's own
  // sub-groups.
  bool is_opaque;
};

static bool uses_variable(LLVMValueRef instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (refers_to_variable(LLVMGetOperand(instruction, (unsigned)i)))
      return true;
  return false;
}

static bool must_be_in_kernel(LLVMValueRef instruction) {
  return is_primitive(instruction) || is_item_query(instruction) || is_barrier(instruction) ||
         is_poll(instruction) || is_group_query(instruction) || is_group_allocation(instruction) ||
         uses_variable(instruction) || calls(instruction, "printf") ||
         (LLVMIsAAllocaInst(instruction) &&
          size_of(LLVMGetAllocatedType(instruction)) > LARGE_PRIVATE_BYTES);
}

static bool is_opaque(LLVMValueRef function) {
  const char *name = name_of(function);
  return LLVMIsDeclaration(function) && !LLVMGetIntrinsicID(function) &&
         !is_primitive_function(function) && !is_query(source_name(function)) &&
         !starts_with(name, "__") && !starts_with(name, "demicl.") &&
         !contains(split(BARRIER " printf", " "), name);
}

// Each has thousands of instructions, for all the formats that an image may have.
static bool accesses_image(LLVMValueRef function) {
  return mangled_parameters(function) && (starts_with(source_name(function), "read_image") ||
                                          starts_with(source_name(function), "write_image"));
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the program's calls.
static const struct summary *summarise(LLVMValueRef function, struct map *summaries) {
  struct summary *summary = get(summaries, function);
  if (summary) {
    summary->is_recursive |= summary->state == OPEN;
    return summary;
  }
  put(summaries, function, summary = allocate(sizeof *summary));
  *summary = (struct summary){.state = OPEN, .is_opaque = is_opaque(function)};
  EACH(each, instructions(function)) {
    const struct summary *called = callee(each) ? summarise(callee(each), summaries) : NULL;
    summary->size += called && called->is_inlined ? called->size : 1;
    summary->is_needed |= must_be_in_kernel(each) || (called && called->is_needed);
    summary->is_opaque |= called && called->is_opaque;
  }
  summary->state = DONE;
  // Clang puts noinline on every function that it does not optimise.
  bool is_refused = has_attribute(function, "noinline") && !has_attribute(function, "optnone");
  bool is_cheap = summary->size <= SMALL || summary->size * users(function).count <= MOST_COPIED;
  bool is_wanted = has_attribute(function, "alwaysinline") || (is_cheap && !is_refused);
  summary->is_inlined = !LLVMIsDeclaration(function) &&
                        (summary->is_needed || (is_wanted && !accesses_image(function)));
  return summary;
}

// Whether the function, or one that it calls, has an instruction of that kind.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the program's calls.
static bool reaches(LLVMValueRef function, bool (*is_wanted)(LLVMValueRef instruction),
                    struct map *seen) {
  put(seen, function, function);
  EACH(each, instructions(function)) {
    if (is_wanted(each) ||
        (callee(each) && !get(seen, callee(each)) && reaches(callee(each), is_wanted, seen)))
      return true;
  }
  return false;
}

static bool is_large_variable(LLVMValueRef instruction) {
  return LLVMIsAAllocaInst(instruction) && size_of(LLVMGetAllocatedType(instruction)) > 1024;
}

static bool is_never(LLVMValueRef instruction) { return !instruction; }

// Fills in the summaries anew.
static struct values recursive_functions(LLVMModuleRef module, struct map *summaries) {
  struct values found = {0};
  *summaries = (struct map){0};
  EACH_FUNCTION(function, module) {
    if (summarise(function, summaries)->is_recursive)
      push(&found, function);
  }
  return found;
}

// OpenCL forbids recursion, and pocl 3.1 crashes on it. Its optimiser lets a tail call pass,
// though.
static void remove_recursion(LLVMModuleRef module, struct values recursive, struct map *summaries) {
  EACH(function, recursive) {
    if (reaches(function, is_primitive, &(struct map){0}))
      die("cannot use sub-groups with the function %s, which is recursive", source_name(function));
  }
  run_passes_on(recursive, "function(sroa,simplifycfg,early-cse,tailcallelim)");
  EACH(function, recursive_functions(module, summaries)) {
    die("the function %s is recursive, which OpenCL does not allow", source_name(function));
  }
}

// NULL if the kernel is ours.
static const char *why_left_to_pocl(LLVMValueRef kernel, const struct map *summaries) {
  if (reaches(kernel, is_primitive, &(struct map){0}))
    return NULL;
  if (((const struct summary *)get(summaries, kernel))->is_opaque)
    return "it calls a function that is not linked in";
  // pocl's loop keeps variables for a debugger, but has only the stack for them.
  if (settings.keeps_debug_info && settings.is_unoptimised &&
      !reaches(kernel, is_large_variable, &(struct map){0}))
    return "it is built for a debugger";
  return NULL;
}

void inline_into_kernels(LLVMModuleRef module) {
  struct map summaries, reached = {0};
  struct values recursive = recursive_functions(module, &summaries);
  if (recursive.count)
    remove_recursion(module, recursive, &summaries);
  EACH(kernel, our_kernels(module)) {
    const char *reason = why_left_to_pocl(kernel, &summaries);
    if (reason) {
      explain(kernel, format("left to pocl's loop over work-items, because %s", reason));
      LLVMAddTargetDependentFunctionAttr(kernel, LEFT_TO_POCL, "");
    } else {
      reaches(kernel, is_never, &reached);
    }
  }
  EACH_FUNCTION(function, module) {
    // Only a kernel has lanes, so a portable program cannot export a function that needs them.
    if (!is_kernel(function) && LLVMGetLinkage(function) == LLVMExternalLinkage &&
        reaches(function, is_primitive, &(struct map){0}))
      LLVMSetLinkage(function, LLVMInternalLinkage);
    if (!get(&reached, function) || LLVMIsDeclaration(function))
      continue;
    if (((const struct summary *)get(&summaries, function))->is_inlined)
      force_inline(function);
    else
      remove_attribute(function, "alwaysinline");
    remove_attribute(function, "optnone");
    // A function's own vectors must not limit the registers of the one that it ends up in.
    remove_attribute(function, "min-legal-vector-width");
  }
  run_passes(module, "always-inline,globaldce");
  EACH_FUNCTION(function, module) {
    if (!has_meetings(function))
      remove_false_edges(function);
  }
  EACH(kernel, our_kernels(module)) { remove_attribute(kernel, "alwaysinline"); }
}
