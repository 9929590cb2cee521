// Splits the vectors of OpenCL C into their elements.
#include "transform.h"

// LLVM's pass leaves these whole.
static void split_call(LLVMValueRef call) {
  LLVMPositionBuilderBefore(builder, call);
  LLVMTypeRef type = LLVMTypeOf(call), element = element_of(type);
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned i = 0; i < length_of(type); i++) {
    LLVMValueRef x = LLVMBuildExtractElement(builder, LLVMGetOperand(call, 0), constant(32, i), "");
    x = is_integer(element) ? build_narrow(x, LLVMGetOperand(call, 1))
        : starts_with(called_builtin(call), MATH_PRIMITIVE)
            ? build_math_primitive(call, x)
            : build_intrinsic("llvm.arithmetic.fence", &element, 1, &x);
    result = LLVMBuildInsertElement(builder, result, x, constant(32, i), "");
  }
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
