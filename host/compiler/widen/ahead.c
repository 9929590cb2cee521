// The test with which a work-group starts, of the narrow indices that must not wrap within a row.
#include "widener.h"

// For the first work-item of the row that `ids` tells.
// NOLINTNEXTLINE(misc-no-recursion): a value that is foreseen has few operands to go through.
static LLVMValueRef build_foreseen(LLVMValueRef value, const LLVMValueRef *ids, struct map *built) {
  if (!LLVMIsAInstruction(value) || get(built, value))
    return LLVMIsAInstruction(value) ? get(built, value) : value;
  if (calls(value, "get_local_id"))
    return ids[LLVMConstIntGetZExtValue(LLVMGetOperand(value, 0))];
  struct values operands = operands_of(value);
  for (size_t i = 0; i < operands.count; i++)
    operands.items[i] = build_foreseen(operands.items[i], ids, built);
  // The builder folds constants, which a copy would not. The work-item may never compute the value,
  // so it may overflow.
  LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  LLVMValueRef copy =
      LLVMIsABinaryOperator(value)
          ? LLVMBuildBinOp(builder, opcode, operands.items[0], operands.items[1], "")
      : LLVMIsACastInst(value)
          ? LLVMBuildCast(builder, opcode, operands.items[0], LLVMTypeOf(value), "")
          : build_copy(value, operands.items);
  put(built, value, copy);
  return copy;
}

static LLVMValueRef build_fit(const struct analysis *analysis, struct values extensions,
                              const LLVMValueRef *ids, LLVMValueRef row, LLVMValueRef fits) {
  struct map built = {0};
  EACH(extension, extensions) {
    LLVMValueRef source = LLVMGetOperand(extension, 0);
    LLVMTypeRef type = LLVMTypeOf(source);
    int64_t stride = shape_of(analysis, source).stride;
    LLVMValueRef first = build_foreseen(source, ids, &built);
    first = LLVMIsAConstantInt(first) ? first : LLVMBuildFreeze(builder, first, "");
    bool is_unsigned = is_zero_extension(extension);
    LLVMValueRef most =
        LLVMConstInt(type, is_unsigned ? UINT32_MAX : UINT64_MAX >> (65 - bits_of(type)), false);
    first = is_unsigned ? LLVMBuildAnd(builder, first, most, "") : first;
    LLVMValueRef room = stride > 0 ? LLVMBuildSub(builder, most, first, "")
                                   : LLVMBuildSub(builder, first, LLVMConstNot(most), "");
    LLVMValueRef steps = LLVMBuildUDiv(builder, LLVMBuildZExt(builder, room, LLVMTypeOf(row), ""),
                                       constant(64, magnitude(stride)), "");
    // The last work-item is one step short of the row's length. An empty row has nothing to run.
    LLVMValueRef last = LLVMBuildSub(builder, row, constant(64, 1), "");
    fits = LLVMBuildAnd(builder, fits, LLVMBuildICmp(builder, LLVMIntULE, last, steps, ""), "");
  }
  return fits;
}

LLVMValueRef build_test_ahead(const struct analysis *analysis, LLVMValueRef row) {
  struct values once = {0}, in_each_row = {0};
  // The sources of signed extensions, and of unsigned ones.
  struct map seen[2] = {0};
  for (size_t i = 0; i < analysis->graph->order.count; i++) {
    EACH_INSTRUCTION(each, analysis->graph->order.items[i]->ref) {
      LLVMValueRef source = is_tested_ahead(analysis, each) ? LLVMGetOperand(each, 0) : NULL;
      if (!source || get(&seen[is_zero_extension(each)], source))
        continue;
      put(&seen[is_zero_extension(each)], source, source);
      const struct foresight *foresight = get(&analysis->foreseen, source);
      push(foresight->differs_between_rows ? &in_each_row : &once, each);
    }
  }
  LLVMValueRef zero = constant(64, 0), ids[DIMENSIONS] = {zero, zero, zero};
  LLVMValueRef fits = build_fit(analysis, once, ids, row, constant(1, true));
  if (!in_each_row.count)
    return fits;
  LLVMValueRef so_far = build_entry_alloca(integer_type(1), 0);
  LLVMBuildStore(builder, fits, so_far);
  struct counted_loop planes = open_loop(zero, 1, build_local_size(analysis->kernel, 2));
  struct counted_loop rows = open_loop(zero, 1, build_local_size(analysis->kernel, 1));
  fits = build_fit(analysis, in_each_row, (LLVMValueRef[]){zero, rows.counter, planes.counter}, row,
                   LLVMBuildLoad2(builder, integer_type(1), so_far, ""));
  LLVMBuildStore(builder, fits, so_far);
  close_loop(rows, true);
  close_loop(planes, true);
  return fits;
}
