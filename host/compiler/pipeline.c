#include "pipeline.h"

#include "emit/emit.h"
#include "transform/transform.h"
#include "widen/widen.h"

#include <llvm-c/DebugInfo.h>

// LLVM inlines a function only into one for the same CPU, and SPIR names none.
static void name_cpu(LLVMModuleRef module) {
  EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function) && !text_attribute(function, "target-cpu"))
      LLVMAddTargetDependentFunctionAttr(function, "target-cpu", settings.cpu);
  }
}

static void strip_debug_info(LLVMModuleRef module) {
  if (!settings.keeps_debug_info)
    LLVMStripModuleDebugInfo(module);
}

// The C interface cannot erase a variable's debug records, so they would stay when its value goes.
static void strip_variables(LLVMModuleRef module) {
  if (LLVM_VERSION_MAJOR >= 19 && settings.keeps_debug_info && our_kernels(module).count)
    run_passes(module, "strip-nonlinetable-debuginfo");
}

static const struct pass {
  const char *name;
  void (*run)(LLVMModuleRef module);
  bool is_default;
} passes[] = {
    {"names", use_library_names, false},
    {"structure", record_structure, true},
    {"strip", strip_debug_info, true},
    {"link", link_builtins, true},
    {"calls", adapt_calls, true},
    {"casts", cast_through_float, true},
    {"cpu", name_cpu, true},
    {"inline", inline_into_kernels, true},
    {"variables", strip_variables, true},
    {"simplify", simplify_kernels, true},
    {"canonical", canonicalise_kernels, true},
    {"private", interleave_private_arrays, true},
    {"coalesce", coalesce_accesses, true},
    {"widen", widen_kernels, true},
    {"dot", lower_dot_products, true},
    {"launch", build_launchers, true},
    {"marks", finish_kernels, true},
};

void run_pipeline(LLVMModuleRef module, const char *names) {
  struct list chosen = split(names, ",");
  size_t found = 0;
  for (size_t i = 0; i < COUNT(passes); i++) {
    if (names ? contains(chosen, passes[i].name) : passes[i].is_default)
      passes[i].run(module);
    found += contains(chosen, passes[i].name);
  }
  if (found != chosen.count)
    die("--passes=%s names one that does not exist", names);
}
