// The address of lane 0 where an address is only likely to have a stride, and the test of that.
#include "widener.h"

LLVMValueRef build_both(LLVMValueRef first, LLVMValueRef second) {
  return first && second ? LLVMBuildAnd(builder, first, second, "") : first ? first : second;
}

// Whether the lanes that follow `first` stay within `least` and `most`, as unsigned or signed
// numbers.
static LLVMValueRef build_stays_within(const struct widener *widener, LLVMValueRef first,
                                       int64_t stride, uint64_t least, uint64_t most,
                                       bool is_signed) {
  uint64_t size = magnitude(stride), span;
  if (!stride)
    return NULL;
  if (__builtin_mul_overflow(size, widener->width - 1, &span) || span > most - least)
    return constant(1, 0);
  LLVMIntPredicate predicate =
      stride > 0 ? (is_signed ? LLVMIntSLE : LLVMIntULE) : (is_signed ? LLVMIntSGE : LLVMIntUGE);
  return LLVMBuildICmp(
      builder, predicate, first,
      LLVMConstInt(LLVMTypeOf(first), stride > 0 ? most - span : least + span, is_signed), "");
}

static LLVMValueRef build_never_wraps(const struct widener *widener, LLVMValueRef first,
                                      int64_t stride, bool is_signed) {
  uint64_t most = UINT64_MAX >> (64 - bits_of(LLVMTypeOf(first)) + is_signed);
  return build_stays_within(widener, first, stride, is_signed ? ~most : 0, most, is_signed);
}

static struct guess compare_lanes(struct widener *widener, LLVMValueRef value) {
  LLVMValueRef lanes = LLVMBuildFreeze(builder, value_of(widener, value), "");
  LLVMValueRef first = LLVMBuildExtractElement(builder, lanes, constant(32, 0), "");
  LLVMValueRef expected =
      build_steps(first, shape_of(widener->analysis, value).stride, widener->width);
  LLVMValueRef differs =
      build_masked(widener->mask, LLVMBuildICmp(builder, LLVMIntNE, lanes, expected, ""));
  return (struct guess){first, LLVMBuildNot(builder, build_any(differs), "")};
}

// Of those that treat the lanes' distances as they treat any number.
static bool is_linear(const struct analysis *analysis, LLVMValueRef value) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  // Two parts of a narrow index may both jump, as at a row's end, and their sum not.
  if (opcode == LLVMAdd && (is_uniform(analysis, LLVMGetOperand(value, 0)) ||
                            is_uniform(analysis, LLVMGetOperand(value, 1))))
    return true;
  return LLVMIsAGetElementPtrInst(value) ||
         (bits_of(LLVMTypeOf(value)) == 64 && (opcode == LLVMAdd || opcode == LLVMSub ||
                                               ((opcode == LLVMMul || opcode == LLVMShl) &&
                                                LLVMIsAConstantInt(LLVMGetOperand(value, 1)))));
}

static bool is_low_mask(LLVMValueRef value) {
  uint64_t bits = LLVMIsAConstantInt(value) ? LLVMConstIntGetZExtValue(value) : 2;
  return !(bits & (bits + 1));
}

// NOLINTBEGIN(misc-no-recursion): bounded by `depth`.
static struct guess guess_value(struct widener *widener, LLVMValueRef value, int depth);

static struct guess guess_from_operands(struct widener *widener, LLVMValueRef value, int depth) {
  struct values operands = operands_of(value);
  LLVMValueRef holds = NULL;
  for (size_t i = 0; i < operands.count; i++) {
    LLVMValueRef operand = operands.items[i];
    struct guess each = guess_value(widener, operand, depth - 1);
    operands.items[i] = each.first;
    bool is_index = i && LLVMIsAGetElementPtrInst(value);
    if (is_index && is_small_index(widener->analysis, value, operand))
      operands.items[i] = LLVMBuildTrunc(builder, each.first, integer_type(32), "");
    else
      holds = build_both(holds, each.holds);
  }
  LLVMValueRef first = build_copy(value, operands.items);
  drop_poison_flags(first);
  return (struct guess){first, holds};
}

// One test of a scalar serves where only a wrap can break the stride.
static struct guess guess_value(struct widener *widener, LLVMValueRef value, int depth) {
  const struct analysis *analysis = widener->analysis;
  if (shape_of(analysis, value).kind <= STRIDED)
    return (struct guess){value_of(widener, value), NULL};
  if (!depth || !has_operands_at_hand(widener, value) || LLVMIsAPHINode(value) ||
      LLVMIsACallInst(value))
    return compare_lanes(widener, value);
  if (is_linear(analysis, value))
    return guess_from_operands(widener, value, depth);
  LLVMValueRef source = LLVMGetOperand(value, 0);
  struct shape shape = shape_of(analysis, source);
  bool is_signed =
      LLVMIsASExtInst(value) || (is_sign_extension(analysis, value) && shape.kind == STRIDED);
  bool is_masked = LLVMGetInstructionOpcode(value) == LLVMAnd && shape.kind == STRIDED &&
                   is_low_mask(LLVMGetOperand(value, 1));
  if (!is_signed && !is_masked && !LLVMIsAZExtInst(value))
    return compare_lanes(widener, value);
  struct guess narrow = guess_value(widener, source, depth - 1);
  struct values operands = operands_of(value);
  operands.items[0] = narrow.first;
  LLVMValueRef first = build_copy(value, operands.items);
  drop_poison_flags(first);
  LLVMValueRef stays = is_masked
                           ? build_stays_within(widener, first, shape.stride, 0,
                                                LLVMConstIntGetZExtValue(operands.items[1]), false)
                           : build_never_wraps(widener, narrow.first, shape.stride, is_signed);
  // A mask may drop the bits that the stride is in.
  if (is_masked && shape_of(analysis, value).stride != shape.stride)
    return compare_lanes(widener, value);
  return (struct guess){first, build_both(narrow.holds, stays)};
}

enum { DEEPEST = 12 };

struct guess guess_address(struct widener *widener, LLVMValueRef address) {
  return guess_value(widener, address, DEEPEST);
}

LLVMValueRef build_first_address(struct widener *widener, LLVMValueRef original) {
  return guess_from_operands(widener, original, DEEPEST).first;
}

// An index is narrower than an address, and so cheaper to take out of its vector.
LLVMValueRef value_in_lane(struct widener *widener, LLVMValueRef original, unsigned lane) {
  struct shape shape = shape_of(widener->analysis, original);
  if (shape.kind == STRIDED)
    return build_step(value_of(widener, original), shape.stride, constant(32, lane));
  if (shape.kind < STRIDED)
    return value_of(widener, original);
  LLVMTypeRef type = LLVMTypeOf(original);
  if (is_vector(type))
    return build_slice(value_of(widener, original), lane * length_of(type), length_of(type));
  if (!has_operands_at_hand(widener, original) ||
      !(LLVMIsAGetElementPtrInst(original) || LLVMIsASExtInst(original) ||
        LLVMIsAZExtInst(original)))
    return LLVMBuildExtractElement(builder, value_of(widener, original), constant(32, lane), "");
  struct values operands = operands_of(original);
  for (size_t i = 0; i < operands.count; i++)
    operands.items[i] = value_in_lane(widener, operands.items[i], lane);
  return build_copy(original, operands.items);
}
// NOLINTEND(misc-no-recursion)

struct indexed find_index(const struct widener *widener, LLVMValueRef address) {
  struct indexed found = {0};
  for (; !is_uniform(widener->analysis, address); address = LLVMGetOperand(address, 0)) {
    if (!LLVMIsAGetElementPtrInst(address) || !has_operands_at_hand(widener, address))
      return (struct indexed){0};
    push(&found.steps, address);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(address); i++) {
      if (is_uniform(widener->analysis, LLVMGetOperand(address, i)))
        continue;
      if (found.operand)
        return (struct indexed){0};
      found.index = found.operand = LLVMGetOperand(address, i);
      found.scale = index_of(address, i).size;
    }
  }
  if ((LLVMIsASExtInst(found.index) || LLVMIsAZExtInst(found.index)) &&
      has_operands_at_hand(widener, found.index))
    found.index = LLVMGetOperand(found.index, 0);
  return found;
}

LLVMValueRef build_address_at(struct widener *widener, struct indexed indexed, LLVMValueRef index) {
  LLVMValueRef address = NULL;
  for (size_t i = indexed.steps.count; i--;) {
    struct values operands = operands_of(indexed.steps.items[i]);
    for (size_t k = 0; k < operands.count; k++) {
      LLVMValueRef operand = operands.items[k];
      operands.items[k] =
          !k && address ? address
          : operand != indexed.operand
              ? value_of(widener, operand)
              : LLVMBuildIntCast2(builder, index, LLVMTypeOf(operand),
                                  !LLVMIsAZExtInst(operand) || operand == indexed.index, "");
    }
    address = build_copy(indexed.steps.items[i], operands.items);
    drop_poison_flags(address);
  }
  return address;
}
