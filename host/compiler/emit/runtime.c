// Takes from one of pocl's libraries the part that pocl itself links.
#include "emit.h"
#include "ir/modules.h"

#include <string.h>

static bool is_asked_for_by_pocl(LLVMValueRef function) {
  const char *name = name_of(function);
  return is_in_runtime(function) || strstr(name, "pocl_printf") || starts_with(name, "__to_");
}

// pocl's loops over work-items count in these variables, and end once they are past the group's
// size.
static void define_leave(LLVMModuleRef runtime) {
  LLVMValueRef leave = LLVMAddFunction(
      runtime, LEAVE, LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false));
  add_attribute(leave, "alwaysinline");
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, leave, ""));
  for (const char *axis = "xyz"; *axis; axis++) {
    LLVMValueRef counter = LLVMGetNamedGlobal(runtime, format("_local_id_%c", *axis));
    // pocl 7.1 declares it constant, and LLVM would drop the store.
    LLVMSetGlobalConstant(counter, false);
    LLVMBuildStore(builder, constant(64, INT32_MAX), counter);
  }
  LLVMBuildRetVoid(builder);
}

LLVMModuleRef extract_runtime(const char *path) {
  LLVMModuleRef library = open_library(path),
                runtime = LLVMModuleCreateWithNameInContext("", context);
  LLVMSetTarget(runtime, LLVMGetTarget(library));
  LLVMSetDataLayout(runtime, LLVMGetDataLayoutStr(library));
  EACH_FUNCTION(function, library) {
    if (is_asked_for_by_pocl(function) && LLVMGetLinkage(function) == LLVMExternalLinkage)
      LLVMAddFunction(runtime, name_of(function), LLVMGlobalGetValueType(function));
  }
  link_library(runtime, library);
  EACH_FUNCTION(function, runtime) {
    if (LLVMGetLinkage(function) == LLVMLinkOnceODRLinkage)
      LLVMSetLinkage(function, LLVMExternalLinkage);
    // pocl links by name alone, and breaks a program that has a function of the same one.
    if (!LLVMIsDeclaration(function) && !is_asked_for_by_pocl(function))
      set_name(function, format("runtime.%s", name_of(function)));
  }
  define_leave(runtime);
  return runtime;
}
