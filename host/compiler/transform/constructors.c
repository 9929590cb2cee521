// The constructors of a program's variables, in C++ for OpenCL. Those that LLVM can run now become
// initial values. The rest become one kernel, which the driver launches after the build.
#include "interface.h"
#include "transform.h"

#include <llvm-c/Comdat.h>

#define LIST "llvm.global_ctors"

static struct values listed_constructors(LLVMModuleRef module) {
  struct values found = {0};
  LLVMValueRef list = LLVMGetNamedGlobal(module, LIST);
  LLVMValueRef entries = list ? LLVMGetInitializer(list) : NULL;
  for (int i = 0; entries && i < LLVMGetNumOperands(entries); i++) {
    LLVMValueRef function = LLVMGetOperand(LLVMGetOperand(entries, (unsigned)i), 1);
    push(&found, LLVMIsAConstantExpr(function) ? LLVMGetOperand(function, 0) : function);
  }
  return found;
}

static void expose(struct values *exposed, LLVMValueRef global) {
  // LLVM leaves a template's variable alone while another definition might replace it.
  if (LLVMGetLinkage(global) == LLVMInternalLinkage ||
      (LLVMGetLinkage(global) == LLVMLinkOnceODRLinkage && !settings.is_portable)) {
    LLVMSetComdat(global, NULL);
    LLVMSetLinkage(global, LLVMExternalLinkage);
    push(exposed, global);
  }
}

// The flag that a template's variable has been constructed is the first byte of a long, and LLVM
// evaluates no store to a part of a number.
static void narrow_guards(LLVMModuleRef module) {
  EACH_VARIABLE(variable, module) {
    if (!starts_with(name_of(variable), "_ZGV") ||
        LLVMGetLinkage(variable) != LLVMLinkOnceODRLinkage || settings.is_portable)
      continue;
    LLVMValueRef flag = LLVMAddGlobalInAddressSpace(
        module, integer_type(8), "guard", LLVMGetPointerAddressSpace(LLVMTypeOf(variable)));
    LLVMSetInitializer(flag, constant(8, 0));
    LLVMSetLinkage(flag, LLVMInternalLinkage);
    LLVMReplaceAllUsesWith(variable, flag);
  }
}

// LLVM's pass would also rewrite what is internal, and knows nothing of local memory.
static void evaluate(LLVMModuleRef module) {
  struct values exposed = {0};
  narrow_guards(module);
  EACH_FUNCTION(function, module) { expose(&exposed, function); }
  EACH_VARIABLE(variable, module) { expose(&exposed, variable); }
  run_passes(module, "globalopt");
  EACH(global, exposed) { LLVMSetLinkage(global, LLVMInternalLinkage); }
}

void begin_kernel(LLVMModuleRef module, const char *name) {
  static const char *const lists[] = {"addr_space", "access_qual", "type",
                                      "base_type",  "type_qual",   "name"};
  LLVMValueRef kernel = LLVMAddFunction(
      module, name, LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false));
  LLVMSetFunctionCallConv(kernel, LLVMSPIRKERNELCallConv);
  for (size_t i = 0; i < COUNT(lists); i++)
    LLVMGlobalSetMetadata(kernel, metadata_kind(format("kernel_arg_%s", lists[i])),
                          LLVMMDNodeInContext2(context, NULL, 0));
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, kernel, ""));
  LLVMSetCurrentDebugLocation2(builder, NULL);
}

void gather_constructors(LLVMModuleRef module) {
  // Clang makes each a kernel.
  EACH(constructor, listed_constructors(module)) {
    LLVMSetFunctionCallConv(constructor, LLVMCCallConv);
    LLVMGlobalEraseMetadata(constructor, metadata_kind("kernel_arg_access_qual"));
  }
  if (LLVMGetNamedGlobal(module, LIST))
    evaluate(module);
  struct values left = listed_constructors(module);
  if (left.count) {
    begin_kernel(module, CONSTRUCTOR_KERNEL);
    EACH(constructor, left) { build_call(constructor, NULL); }
    LLVMBuildRetVoid(builder);
  }
  if (LLVMGetNamedGlobal(module, LIST))
    LLVMDeleteGlobal(LLVMGetNamedGlobal(module, LIST));
}
