// Refuses what no later pass could compile, so that it is an error of the build and not of a
// launch.
#include "analysis/summaries.h"
#include "transform.h"

#include <string.h>

static struct values recursive_functions(LLVMModuleRef module, const struct map *summaries) {
  struct values found = {0};
  EACH_FUNCTION(function, module) {
    if (((const struct summary *)get(summaries, function))->is_recursive)
      push(&found, function);
  }
  return found;
}

// OpenCL forbids recursion, but an optimiser lets a tail call pass, and programs rely on that.
static struct map summarise_without_recursion(LLVMModuleRef module) {
  struct map summaries = summarise_functions(module);
  struct values recursive = recursive_functions(module, &summaries);
  if (!recursive.count)
    return summaries;
  EACH(function, recursive) {
    if (((const struct summary *)get(&summaries, function))->has_primitives)
      die("cannot use sub-groups with the function %s, which is recursive", source_name(function));
    remove_attribute(function, "optnone");
  }
  run_passes_on(recursive, "function(sroa,simplifycfg,early-cse,tailcallelim)");
  summaries = summarise_functions(module);
  EACH(function, recursive_functions(module, &summaries)) {
    die("the function %s is recursive, which OpenCL does not allow", source_name(function));
  }
  return summaries;
}

static void check_kernel(LLVMValueRef kernel, const struct summary *summary) {
  // The first is in unoptimised instructions.
  enum { MOST_IN_KERNEL = 2000000, MOST_PRIVATE_MIB = 256 };
  if (summary->size > MOST_IN_KERNEL)
    die("the kernel %s has over %d instructions, once its calls of functions with barriers, "
        "atomics, sub-groups or printf are inlined",
        name_of(kernel), MOST_IN_KERNEL);
  uint64_t most = (uint64_t)MOST_PRIVATE_MIB * (summary->has_barriers ? 1 : MOST_LANES);
  if (summary->stack > most << 20)
    die("the kernel %s has more than %u MiB of private memory for a work-item", name_of(kernel),
        (unsigned)most);
  if (summary->has_primitives && summary->has_dynamic_variable)
    die("the kernel %s has sub-groups, and private memory whose size is not a constant",
        name_of(kernel));
}

// The link has seen to other functions.
static void check_definitions(LLVMModuleRef module) {
  EACH_VARIABLE(variable, module) {
    if (LLVMIsDeclaration(variable) && LLVMGetFirstUse(variable))
      die("the variable %s is used, but defined nowhere", name_of(variable));
  }
  EACH_FUNCTION(function, module) {
    const char *name = name_of(function);
    if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) && starts_with(name, "__") &&
        !is_space_cast(function) && !is_group_allocation(users(function).items[0]))
      die("the function %s is called, but defined nowhere", name);
  }
}

void check_limits(LLVMModuleRef module) {
  struct map summaries = summarise_without_recursion(module);
  EACH(kernel, our_kernels(module)) { check_kernel(kernel, get(&summaries, kernel)); }
  if (!settings.is_portable)
    check_definitions(module);
}
