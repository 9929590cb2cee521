// Splits the vectors of OpenCL C into their elements.
#include "transform.h"

static LLVMValueRef build_for_element(LLVMValueRef call, LLVMValueRef index) {
  if (starts_with(called_builtin(call), MATH_PRIMITIVE)) {
    struct values reals = reals_of(call);
    for (size_t i = 0; i < reals.count; i++)
      reals.items[i] = LLVMBuildExtractElement(builder, reals.items[i], index, "");
    return build_math_primitive(call, reals);
  }
  LLVMTypeRef element = element_of(LLVMTypeOf(call));
  LLVMValueRef x = LLVMBuildExtractElement(builder, LLVMGetOperand(call, 0), index, "");
  return is_integer(element) ? build_narrow(x, LLVMGetOperand(call, 1))
                             : build_intrinsic("llvm.arithmetic.fence", &element, 1, &x);
}

// LLVM's pass leaves these whole.
static void split_call(LLVMValueRef call) {
  LLVMPositionBuilderBefore(builder, call);
  LLVMValueRef result = LLVMGetPoison(LLVMTypeOf(call));
  for (unsigned i = 0; i < length_of(LLVMTypeOf(call)); i++)
    result = LLVMBuildInsertElement(builder, result, build_for_element(call, constant(32, i)),
                                    constant(32, i), "");
  replace(call, result);
}

void scalarise(struct values kernels) {
  EACH(kernel, kernels) {
    EACH(each, instructions(kernel)) {
      const char *name = called_builtin(each);
      if (is_vector(LLVMTypeOf(each)) &&
          (starts_with(name, NARROW) || starts_with(name, MATH_PRIMITIVE) ||
           starts_with(name, "llvm.arithmetic.fence")))
        split_call(each);
    }
  }
  run_passes_on(kernels, "function(scalarizer,instsimplify,dce,lcssa)");
}
