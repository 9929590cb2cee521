// Makes, of an empty module, our builtins as a stock pocl's kernel library would have them. Each
// function there gets a stand-in, which passes arguments as that one does and calls the builtin as
// a program would. Those whose builtin the link has found then take pocl's names:
//
//   define double @_Z7_cl_absDv2_i(double %x)    calls    <2 x i32> @demicl__Z3absDv2_i(<2 x i32>)
#include "ir/modules.h"
#include "transform.h"

#include <string.h>

#define STAND_IN "stand-in."

// Ours of these need the work-group compiler. pocl 3.1 makes code that crashes of our asynchronous
// copies.
static bool is_about_groups(const char *name) {
  return strstr(name, "sub_group") || strstr(name, "work_group") ||
         strcmp(name, "wait_group_events") == 0;
}

// The other attributes are promises about pocl's own code.
static void copy_passing_at(LLVMValueRef stock, LLVMValueRef stand_in, LLVMValueRef call,
                            LLVMAttributeIndex index) {
  static const char *const names[] = {"signext", "zeroext", "byval", "sret", "align"};
  for (size_t i = 0; i < COUNT(names); i++) {
    LLVMAttributeRef found = LLVMGetEnumAttributeAtIndex(stock, index, attribute_kind(names[i]));
    if (found) {
      LLVMAddAttributeAtIndex(stand_in, index, found);
      LLVMAddCallSiteAttribute(call, index, found);
    }
  }
}

static void add_stand_in(LLVMModuleRef module, LLVMValueRef stock) {
  LLVMTypeRef type = LLVMGlobalGetValueType(stock);
  LLVMValueRef stand_in = LLVMAddFunction(module, format(STAND_IN "%s", name_of(stock)), type);
  LLVMSetFunctionCallConv(stand_in, LLVMGetFunctionCallConv(stock));
  add_attribute(stand_in, "nounwind");
  force_inline(stand_in);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, stand_in, ""));
  unsigned count = LLVMCountParams(stand_in);
  LLVMValueRef *arguments = allocate(count * sizeof *arguments);
  LLVMGetParams(stand_in, arguments);
  LLVMValueRef call = build_call(LLVMAddFunction(module, name_of(stock), type), arguments);
  for (unsigned index = 0; index <= count; index++)
    copy_passing_at(stock, stand_in, call, index);
  LLVMBuildRet(builder, is_void(LLVMTypeOf(call)) ? NULL : call);
}

// The variant's library has pocl's names already.
void add_stand_ins(LLVMModuleRef module) {
  LLVMModuleRef variant = open_library(settings.library);
  EACH(stock, functions(open_library(settings.stock_library))) {
    if (!LLVMIsDeclaration(stock) && LLVMGetLinkage(stock) == LLVMExternalLinkage &&
        mangled_parameters(stock) && !is_about_groups(source_name(stock)) &&
        !defines(variant, name_of(stock)))
      add_stand_in(module, stock);
  }
}

static bool lacks_builtin(LLVMValueRef function) {
  EACH(each, instructions(function)) {
    if (callee(each) && LLVMIsDeclaration(callee(each)))
      return true;
  }
  return false;
}

// pocl links by name, even what is internal.
static void hide(LLVMValueRef global) {
  if (!LLVMIsDeclaration(global) && !starts_with(name_of(global), STAND_IN))
    set_name(global, format("demicl_%s", name_of(global)));
}

void export_stand_ins(LLVMModuleRef module) {
  EACH(function, functions(module)) {
    if (starts_with(name_of(function), STAND_IN) && lacks_builtin(function))
      LLVMDeleteFunction(function);
  }
  run_passes(module, "globaldce");
  EACH_VARIABLE(variable, module) { hide(variable); }
  EACH_FUNCTION(function, module) { hide(function); }
  EACH_FUNCTION(function, module) {
    if (starts_with(name_of(function), STAND_IN))
      set_name(function, format("%s", name_of(function) + strlen(STAND_IN)));
  }
}
