// Records in the program what the driver is asked about each kernel.
#include "emit.h"

#include <stdio.h>

// A symbol survives in any binary of pocl's, where the driver looks for it.
static void add_mark(LLVMValueRef kernel, const char *name) {
  LLVMValueRef mark =
      LLVMAddFunction(LLVMGetGlobalParent(kernel), name,
                      LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false));
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, mark, ""));
  LLVMSetCurrentDebugLocation2(builder, NULL);
  LLVMBuildRetVoid(builder);
}

static const char *hinted_type(LLVMValueRef hint) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(hint, 0)), element = element_of(type);
  static const char *const integers[] = {"char", "short", "int", "long"}, *const reals[] = {
                                                                              "", "half", "float",
                                                                              "double"};
  bool is_unsigned = is_integer(element) && LLVMIsNull(LLVMGetOperand(hint, 1));
  return format("%s%s%.0u", is_unsigned ? "u" : "",
                (is_integer(element) ? integers : reals)[__builtin_ctzll(size_of(element)) % 4],
                is_vector(type) ? length_of(type) : 0);
}

// For CL_KERNEL_ATTRIBUTES, which pocl answers only for a program that it has the source of.
static const char *describe_attributes(LLVMValueRef kernel) {
  static const char *const names[] = {"vec_type_hint", "work_group_size_hint",
                                      "reqd_work_group_size", "intel_reqd_sub_group_size"};
  struct list attributes = {0};
  for (size_t i = 0; i < COUNT(names); i++) {
    LLVMValueRef node = find_metadata(kernel, names[i]);
    struct list arguments = {0};
    for (unsigned k = 0; node && i && k < LLVMGetMDNodeNumOperands(node); k++)
      APPEND(&arguments, format("%llu", LLVMConstIntGetZExtValue(LLVMGetOperand(node, k))));
    if (node)
      APPEND(&attributes, format("%s(%s)", names[i], i ? join(arguments, ",") : hinted_type(node)));
  }
  return join(attributes, " ");
}

// Its local variables bear its name too.
static void shorten_name(LLVMValueRef kernel) {
  const char *full = format("%s", name_of(kernel)), *name = name_for_pocl(full);
  if (name == full || settings.is_portable)
    return;
  set_name(kernel, name);
  add_mark(kernel, format(FULL_NAME_MARK "%s=%s;", name, full));
  EACH_VARIABLE(variable, LLVMGetGlobalParent(kernel)) {
    if (starts_with(name_of(variable), format("%s.", full)))
      set_name(variable, format("%s%s", name, name_of(variable) + strlen(full)));
  }
}

static void finish_kernel(LLVMValueRef kernel) {
  shorten_name(kernel);
  const char *attributes = describe_attributes(kernel);
  if (*attributes && !settings.is_portable)
    add_mark(kernel, format(ATTRIBUTES_MARK "%s=%s;", name_of(kernel), attributes));
  // pocl would act on the attribute for sub-groups of its own.
  if (settings.sub_groups && required_lanes(kernel)) {
    add_mark(kernel, format(REQUIRED_SIZE_MARK "%s=%u;", name_of(kernel), required_lanes(kernel)));
    LLVMGlobalEraseMetadata(kernel, metadata_kind("intel_reqd_sub_group_size"));
  }
  remove_attribute(kernel, LEFT_TO_POCL);
  LLVMAddTargetDependentFunctionAttr(kernel, FINISHED, "");
}

void finish_kernels(LLVMModuleRef module) {
  EACH(function, functions(module)) {
    if (is_kernel(function) && !text_attribute(function, FINISHED))
      finish_kernel(function);
  }
}
