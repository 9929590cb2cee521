// The instructions of SPV_KHR_integer_dot_product, which the translator leaves as calls such as
// __spirv_SUDotAccSatKHR_Rint. The first letters tell whether each vector is signed.
#include "transform.h"

#include <string.h>

static LLVMValueRef build_extension(LLVMValueRef operand, bool is_signed, LLVMTypeRef element) {
  LLVMTypeRef bytes = LLVMVectorType(integer_type(8), 4);
  if (!is_vector(LLVMTypeOf(operand)))
    operand = LLVMBuildBitCast(builder, operand, bytes, "");
  return LLVMBuildIntCast2(builder, operand, with_element(LLVMTypeOf(operand), element), is_signed,
                           "");
}

static LLVMValueRef build_dot(LLVMValueRef call, const char *name) {
  LLVMTypeRef type = LLVMTypeOf(call);
  bool is_signed = *name == 'S';
  LLVMValueRef products =
      LLVMBuildMul(builder, build_extension(LLVMGetOperand(call, 0), is_signed, type),
                   build_extension(LLVMGetOperand(call, 1), starts_with(name, "SDot"), type), "");
  LLVMValueRef sum = LLVMConstNull(type);
  for (unsigned i = 0; i < length_of(LLVMTypeOf(products)); i++)
    sum = LLVMBuildAdd(builder, sum,
                       LLVMBuildExtractElement(builder, products, constant(32, i), ""), "");
  if (!strstr(name, "AccSat"))
    return sum;
  return build_intrinsic(is_signed ? "llvm.sadd.sat" : "llvm.uadd.sat", &type, 1,
                         (LLVMValueRef[]){sum, LLVMGetOperand(call, 2)});
}

void expand_spirv_dots(LLVMModuleRef module) {
  EACH(function, functions(module)) {
    if (!LLVMIsDeclaration(function) || !starts_with(source_name(function), "__spirv_"))
      continue;
    const char *name = source_name(function) + strlen("__spirv_");
    if (!starts_with(name, "SDot") && !starts_with(name, "UDot") && !starts_with(name, "SUDot"))
      continue;
    EACH(call, users(function)) {
      LLVMPositionBuilderBefore(builder, call);
      replace(call, build_dot(call, name));
    }
  }
}
