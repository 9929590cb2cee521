// Choosing among a vector's elements by indices that are known only at run time.
#include "widener.h"

static LLVMValueRef build_one_by_one(LLVMValueRef source, LLVMValueRef indices) {
  struct values elements = {0};
  for (unsigned i = 0; i < length_of(LLVMTypeOf(indices)); i++) {
    LLVMValueRef index = LLVMBuildExtractElement(builder, indices, constant(32, i), "");
    push(&elements, LLVMBuildExtractElement(builder, source, index, ""));
  }
  return build_concatenation(elements);
}

// NEON's tbl chooses bytes from up to four registers.
static LLVMValueRef build_tbl(LLVMValueRef table, LLVMValueRef indices) {
  LLVMTypeRef words = LLVMTypeOf(indices), bytes = LLVMVectorType(integer_type(8), 16);
  unsigned length = length_of(LLVMTypeOf(table));
  struct values arguments = {0};
  for (unsigned start = 0; start < length; start += 4)
    push(&arguments, LLVMBuildBitCast(builder, build_slice(table, start, 4), bytes, ""));
  indices = LLVMBuildAnd(builder, indices, build_splat(constant(32, length - 1), 4), "");
  indices = LLVMBuildMul(builder, indices, build_splat(constant(32, 0x04040404), 4), "");
  indices = LLVMBuildAdd(builder, indices, build_splat(constant(32, 0x03020100), 4), "");
  push(&arguments, LLVMBuildBitCast(builder, indices, bytes, ""));
  return LLVMBuildBitCast(
      builder,
      build_intrinsic(format("llvm.aarch64.neon.tbl%u", length / 4), &bytes, 1, arguments.items),
      words, "");
}

// One instruction, which ignores an index's higher bits.
static LLVMValueRef build_lookup(LLVMValueRef table, LLVMValueRef indices) {
  if (cpu_has("asimd"))
    return build_tbl(table, indices);
  return build_intrinsic(length_of(LLVMTypeOf(table)) == 16 ? "llvm.x86.avx512.permvar.si.512"
                                                            : "llvm.x86.avx2.permd",
                         NULL, 0, (LLVMValueRef[]){table, indices});
}

static LLVMValueRef build_of_words(LLVMValueRef source, LLVMValueRef indices) {
  unsigned length = length_of(LLVMTypeOf(source)), count = length_of(LLVMTypeOf(indices));
  unsigned step = machine->vector_bits == 512 && (length > 8 || count > 8) ? 16 : 8, table = step;
  if (cpu_has("asimd")) {
    step = 4;
    table = length <= 4 ? 4 : length <= 8 ? 8 : 16;
  }
  struct values parts = {0};
  for (unsigned start = 0; start < count; start += step) {
    LLVMValueRef some = LLVMBuildFreeze(builder, build_slice(indices, start, step), ""),
                 part = NULL;
    for (unsigned from = 0; from < length; from += table) {
      LLVMValueRef chosen = build_lookup(build_slice(source, from, table), some);
      LLVMValueRef is_here =
          LLVMBuildICmp(builder, LLVMIntSGT, some, build_splat(constant(32, from - 1), step), "");
      part = part ? LLVMBuildSelect(builder, is_here, chosen, part, "") : chosen;
    }
    push(&parts, part);
  }
  return build_slice(build_concatenation(parts), 0, count);
}

static LLVMValueRef build_of_word_at(LLVMValueRef numbers, unsigned bit, LLVMValueRef indices) {
  unsigned length = length_of(LLVMTypeOf(numbers)), count = length_of(LLVMTypeOf(indices));
  LLVMTypeRef element = element_of(LLVMTypeOf(numbers));
  LLVMValueRef shift = LLVMConstInt(element, bit, false);
  LLVMValueRef words =
      LLVMBuildIntCast2(builder, LLVMBuildLShr(builder, numbers, build_splat(shift, length), ""),
                        LLVMVectorType(integer_type(32), length), false, "");
  LLVMValueRef chosen = LLVMBuildIntCast2(builder, build_of_words(words, indices),
                                          LLVMVectorType(element, count), false, "");
  return LLVMBuildShl(builder, chosen, build_splat(shift, count), "");
}

LLVMValueRef build_permutation(LLVMValueRef source, LLVMValueRef indices) {
  LLVMTypeRef element = element_of(LLVMTypeOf(source));
  if (!cpu_has("avx2") && !cpu_has("avx512f") && !cpu_has("asimd"))
    return build_one_by_one(source, indices);
  LLVMTypeRef numbers =
      LLVMVectorType(integer_type(bits_of(element)), length_of(LLVMTypeOf(source)));
  source = LLVMBuildBitCast(builder, source, numbers, "");
  LLVMValueRef result = build_of_word_at(source, 0, indices);
  if (bits_of(element) == 64)
    result = LLVMBuildOr(builder, result, build_of_word_at(source, 32, indices), "");
  return LLVMBuildBitCast(builder, result, LLVMVectorType(element, length_of(LLVMTypeOf(indices))),
                          "");
}
