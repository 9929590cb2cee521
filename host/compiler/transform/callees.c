// Gives the calls of kernels functions that may be changed for them alone.
#include "transform.h"

// A kernel's own function will come to run a whole work-group.
void call_copies_of_kernels(LLVMModuleRef module) {
  struct values called = {0}, copies = {0};
  EACH_FUNCTION(function, module) {
    if (is_kernel(function) && !text_attribute(function, FINISHED) && LLVMGetFirstUse(function))
      push(&called, function);
  }
  EACH(kernel, called) {
    LLVMValueRef copy = copy_function(kernel);
    LLVMSetFunctionCallConv(copy, LLVMCCallConv);
    LLVMGlobalEraseMetadata(copy, metadata_kind("kernel_arg_access_qual"));
    LLVMGlobalEraseMetadata(copy, metadata_kind("kernel_arg_addr_space"));
    push(&copies, copy);
  }
  for (size_t i = 0; i < called.count; i++) {
    EACH(call, users(called.items[i])) {
      if (callee(call) != called.items[i])
        continue;
      // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each has a copy.
      redirect_call(call, copies.items[i]);
      LLVMSetInstructionCallConv(call, LLVMCCallConv);
    }
  }
}

// Otherwise each function of a chain that is exported would keep all those below it.
void separate_callees(LLVMModuleRef module) {
  struct values callers = our_kernels(module);
  struct map copies = {0};
  for (size_t next = 0; next < callers.count; next++) {
    EACH(each, instructions(callers.items[next])) {
      LLVMValueRef function = callee(each);
      if (!function || LLVMIsDeclaration(function))
        continue;
      if (!get(&copies, function)) {
        put(&copies, function, copy_function(function));
        push(&callers, get(&copies, function));
      }
      redirect_call(each, get(&copies, function));
    }
  }
  run_passes(module, "globaldce");
}
