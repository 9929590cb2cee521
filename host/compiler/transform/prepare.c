// Small steps that come before a kernel is optimised.
#include "transform.h"

#include <llvm-c/DebugInfo.h>

void strip_lines(LLVMModuleRef module) {
  if (!settings.keeps_debug_info)
    LLVMStripModuleDebugInfo(module);
}

// Reports and advice name lines, which then go once the kernels are widened.
void strip_debug_info(LLVMModuleRef module) {
  if (!settings.keeps_debug_info && (settings.checks || settings.explains))
    run_passes(module, "strip-nonlinetable-debuginfo");
  else
    strip_lines(module);
  // It would stay when a stock pocl links a body in, and make that invalid.
  EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function))
      LLVMGlobalEraseMetadata(function, metadata_kind("dbg"));
  }
}

// The C interface cannot erase a variable's debug records, so they would stay when its value goes.
void strip_variables(LLVMModuleRef module) {
  if (LLVM_VERSION_MAJOR >= 19 && settings.keeps_debug_info && our_kernels(module).count)
    run_passes(module, "strip-nonlinetable-debuginfo");
}
