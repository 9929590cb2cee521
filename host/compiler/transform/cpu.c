// Makes every function one for our CPU. LLVM inlines only between such functions, and passes wide
// vectors in the registers that a function's own CPU has.
#include "transform.h"

#include <string.h>

static bool is_for_another_cpu(LLVMValueRef function) {
  const char *cpu = text_attribute(function, "target-cpu");
  return cpu && strcmp(cpu, settings.cpu) != 0 && strcmp(cpu, any_cpu_of(settings.triple)) != 0;
}

static bool names_instructions(LLVMValueRef function) {
  EACH(each, instructions(function)) {
    if (LLVMIsACallInst(each) && (LLVMIsAInlineAsm(LLVMGetCalledValue(each)) ||
                                  starts_with(called_builtin(each), "llvm.x86.") ||
                                  starts_with(called_builtin(each), "llvm.aarch64.")))
      return true;
  }
  return false;
}

// A program that names another CPU's instructions needs that CPU's features.
static struct list needed_features(LLVMModuleRef module) {
  struct list needed = {0}, host = split(LLVMGetHostCPUFeatures(), ",");
  EACH_FUNCTION(function, module) {
    if (!is_for_another_cpu(function) || !names_instructions(function))
      continue;
    struct list features = split(text_attribute(function, "target-features"), ",");
    for (size_t i = 0; i < features.count; i++) {
      const char *feature = features.items[i];
      if (*feature == '+' && contains(host, format("-%s", feature + 1)))
        die("the program has instructions for the CPU '%s', and this one lacks %s. Build it again "
            "from its source.",
            text_attribute(function, "target-cpu"), feature + 1);
      if (*feature == '+' && !contains(needed, feature))
        APPEND(&needed, feature);
    }
  }
  return needed;
}

void fit_to_cpu(LLVMModuleRef module) {
  struct list needed = needed_features(module);
  EACH_FUNCTION(function, module) {
    struct list features = {0};
    if (!is_for_another_cpu(function))
      features = split(text_attribute(function, "target-features"), ",");
    append_all(&features, needed.items);
    remove_attribute(function, "target-features");
    if (features.count)
      LLVMAddTargetDependentFunctionAttr(function, "target-features", join(features, ","));
    if (!LLVMGetIntrinsicID(function))
      LLVMAddTargetDependentFunctionAttr(function, "target-cpu", settings.cpu);
  }
}
