// A load from a small constant table becomes a permutation of registers that hold it.
#include "analysis/tables.h"
#include "widener.h"

// LLVM's passes fold the loads, and keep the result out of loops.
static LLVMValueRef build_entries(struct column column, LLVMTypeRef type) {
  struct values entries = {0};
  for (uint64_t i = 0; i < column.count; i++) {
    LLVMValueRef address =
        build_address(column.table, constant(64, column.first + i * column.step));
    push(&entries, LLVMBuildLoad2(builder, type, address, ""));
    LLVMSetAlignment(entries.items[i], 1);
  }
  return build_concatenation(entries);
}

LLVMValueRef build_table_load(struct widener *widener, LLVMValueRef load) {
  struct column column = find_column(load);
  EACH(address, column.addresses) {
    if (!has_operands_at_hand(widener, address))
      return NULL;
  }
  if (!column.table)
    return NULL;
  LLVMTypeRef words = wide_type(integer_type(32), widener->width);
  LLVMValueRef number = build_splat(constant(32, (uint32_t)column.bias), widener->width);
  for (size_t i = 0; i < column.indices.count; i++) {
    LLVMValueRef index =
        LLVMBuildIntCast2(builder, vector_of(widener, column.indices.items[i]), words, true, "");
    index = LLVMBuildMul(
        builder, index, build_splat(constant(32, (uint32_t)column.factors[i]), widener->width), "");
    number = LLVMBuildAdd(builder, number, index, "");
  }
  return build_permutation(build_entries(column, LLVMTypeOf(load)), number);
}
