// Turns the upper halves of products back into arithmetic, once no pass would widen what follows.
#include "emit.h"

static LLVMValueRef build_plainly(LLVMValueRef a, LLVMValueRef b) {
  LLVMTypeRef wide = with_element(LLVMTypeOf(a), integer_type(64));
  LLVMValueRef product = LLVMBuildMul(builder, LLVMBuildZExt(builder, a, wide, ""),
                                      LLVMBuildZExt(builder, b, wide, ""), "");
  return LLVMBuildTrunc(builder, LLVMBuildLShr(builder, product, build_number(wide, 32), ""),
                        LLVMTypeOf(a), "");
}

// x86 multiplies every other word where it lies.
static LLVMValueRef build_every_other(LLVMValueRef call, bool is_odd) {
  LLVMTypeRef pairs = LLVMVectorType(integer_type(64), length_of(LLVMTypeOf(call)) / 2);
  LLVMValueRef factors[2];
  for (unsigned i = 0; i < 2; i++)
    factors[i] = LLVMBuildBinOp(builder, is_odd ? LLVMLShr : LLVMAnd,
                                LLVMBuildBitCast(builder, LLVMGetOperand(call, i), pairs, ""),
                                build_number(pairs, is_odd ? 32 : UINT32_MAX), "");
  return LLVMBuildBitCast(builder, LLVMBuildMul(builder, factors[0], factors[1], ""),
                          LLVMTypeOf(call), "");
}

static LLVMValueRef build_upper_halves(LLVMValueRef call) {
  unsigned count = length_of(LLVMTypeOf(call));
  if (count == 1 || !machine->is_x86)
    return build_plainly(LLVMGetOperand(call, 0), LLVMGetOperand(call, 1));
  int *indices = allocate(count * sizeof *indices);
  for (unsigned i = 0; i < count; i++)
    indices[i] = (int)(i % 2 ? count + i : i + 1);
  return build_shuffle(build_every_other(call, false), build_every_other(call, true), indices,
                       count);
}

void lower_high_products(LLVMModuleRef module) {
  lower_calls(module, HIGH_PRODUCT, build_upper_halves);
}
