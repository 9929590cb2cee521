// Turns the sums of four products of bytes into VNNI's instruction.
#include "emit.h"

#include <string.h>

// As assembly, it needs no feature that the variant's -march lacks.
static LLVMValueRef build_vpdpbusd(LLVMValueRef of_unsigned, LLVMValueRef of_signed) {
  static char code[] = "vpdpbusd $2, $1, $0", constraints[] = "=v,v,v,0";
  LLVMTypeRef words = LLVMTypeOf(of_unsigned);
  LLVMTypeRef type = LLVMFunctionType(words, (LLVMTypeRef[]){words, words, words}, 3, false);
  LLVMValueRef assembly =
      LLVMGetInlineAsm(type, code, strlen(code), constraints, strlen(constraints), false, false,
                       LLVMInlineAsmDialectATT, false);
  LLVMValueRef call =
      LLVMBuildCall2(builder, type, assembly,
                     (LLVMValueRef[]){of_unsigned, of_signed, LLVMConstNull(words)}, 3, "");
  LLVMAddCallSiteAttribute(
      call, LLVMAttributeFunctionIndex,
      LLVMCreateEnumAttribute(context,
                              attribute_kind(attribute_kind("memory") ? "memory" : "readnone"), 0));
  return call;
}

static LLVMValueRef build_dot_bytes(LLVMValueRef call) {
  // The call is then in code that never runs.
  if (!uses_vnni())
    return LLVMConstNull(LLVMTypeOf(call));
  unsigned count = length_of(LLVMTypeOf(call)), step = count <= 4 ? 4 : count <= 8 ? 8 : 16;
  LLVMValueRef a = LLVMGetOperand(call, 0), b = LLVMGetOperand(call, 1);
  if (!is_vector(LLVMTypeOf(call)))
    return LLVMBuildExtractElement(
        builder, build_vpdpbusd(build_splat(a, step), build_splat(b, step)), constant(32, 0), "");
  struct values parts = {0};
  for (unsigned start = 0; start < count; start += step)
    push(&parts, build_vpdpbusd(build_slice(a, start, step), build_slice(b, start, step)));
  return build_slice(build_concatenation(parts), 0, count);
}

void lower_dot_products(LLVMModuleRef module) { lower_calls(module, DOT_BYTES, build_dot_bytes); }
