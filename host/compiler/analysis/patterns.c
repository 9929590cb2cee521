// Guesses how the lanes of an index lie, by computing it with made-up values for all that is
// uniform. It serves indices such as i / 8 * n + i % 8, and is tested as the kernel runs.
#include "analysis.h"

// Each unknown is a multiple of this: aligned, and far from the others.
enum { UNKNOWN = 1 << 14, MOST_INSTRUCTIONS = 48 };

struct trial {
  const struct analysis *analysis;
  unsigned width, first_lane;
  // The lanes of each value so far.
  struct map known;
  unsigned unknowns, instructions;
};

// Returns whether it is an operation that gives a guess.
static bool apply(LLVMOpcode opcode, int64_t x, int64_t y, int64_t *result) {
  bool is_shift = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
  bool divides = opcode == LLVMUDiv || opcode == LLVMSDiv,
       is_rest = opcode == LLVMURem || opcode == LLVMSRem;
  if ((is_shift && (y < 0 || y > 62)) || ((divides || is_rest) && y <= 0))
    return false;
  uint64_t a = (uint64_t)x, b = (uint64_t)y;
  switch (opcode) {
  case LLVMAdd:
    *result = (int64_t)(a + b);
    return true;
  case LLVMSub:
    *result = (int64_t)(a - b);
    return true;
  case LLVMMul:
    *result = (int64_t)(a * b);
    return true;
  case LLVMAnd:
    *result = x & y;
    return true;
  case LLVMOr:
    *result = x | y;
    return true;
  case LLVMXor:
    *result = x ^ y;
    return true;
  case LLVMShl:
    *result = (int64_t)(a << b);
    return true;
  default:
    *result = is_shift ? x >> y : divides ? x / y : is_rest ? x % y : 0;
    return is_shift || divides || is_rest;
  }
}

// What it passes on as it is: a cast's operand, and a loop's first value. NULL for any other.
static LLVMValueRef passed_value(const struct analysis *analysis, LLVMValueRef value) {
  if (LLVMIsATruncInst(value) || LLVMIsAZExtInst(value) || LLVMIsASExtInst(value) ||
      LLVMIsAFreezeInst(value))
    return LLVMGetOperand(value, 0);
  const struct block *block = block_of(analysis->graph, value);
  if (!LLVMIsAPHINode(value) || (!is_header(block) && LLVMCountIncoming(value) > 1))
    return NULL;
  const struct block *first = get(&analysis->graph->by_ref, LLVMGetIncomingBlock(value, 0));
  return LLVMGetIncomingValue(value, is_header(block) && is_in_loop(first, block->loop));
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MOST_INSTRUCTIONS.
static const int64_t *compute(struct trial *trial, LLVMValueRef value) {
  if (get(&trial->known, value))
    return get(&trial->known, value);
  if (!is_integer(LLVMTypeOf(value)) || bits_of(LLVMTypeOf(value)) > 64)
    return NULL;
  int64_t *lanes = allocate(trial->width * sizeof *lanes);
  bool is_id =
      !is_uniform(trial->analysis, value) && (calls(value, "get_local_id") || calls(value, LANE));
  if (is_id || is_uniform(trial->analysis, value)) {
    int64_t first = is_id                       ? trial->first_lane
                    : LLVMIsAConstantInt(value) ? LLVMConstIntGetSExtValue(value)
                                                : (int64_t)++trial->unknowns * UNKNOWN;
    for (unsigned i = 0; i < trial->width; i++)
      lanes[i] = first + (is_id ? i : 0);
  } else if (++trial->instructions > MOST_INSTRUCTIONS) {
    return NULL;
  } else if (!LLVMIsABinaryOperator(value)) {
    return passed_value(trial->analysis, value)
               ? compute(trial, passed_value(trial->analysis, value))
               : NULL;
  } else {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    const int64_t *x = compute(trial, LLVMGetOperand(value, 0)),
                  *y = compute(trial, LLVMGetOperand(value, 1));
    // No made-up mask tells anything.
    if (!x || !y || (opcode == LLVMAnd && !LLVMIsAConstantInt(LLVMGetOperand(value, 1))))
      return NULL;
    for (unsigned i = 0; i < trial->width; i++)
      if (!apply(opcode, x[i], y[i], &lanes[i]))
        return NULL;
  }
  put(&trial->known, value, lanes);
  return lanes;
}

const int64_t *guess_lanes(const struct analysis *analysis, LLVMValueRef index, unsigned width,
                           unsigned vector) {
  return compute(&(struct trial){analysis, width, vector * width, {0}, 0, 0}, index);
}
