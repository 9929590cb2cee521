// What is known of an access whose lanes are not consecutive.
#include "analysis.h"

// A load's lanes may also overlap, or go backwards.
bool has_short_gaps(LLVMValueRef access, int64_t stride, unsigned width) {
  LLVMTypeRef type = accessed_type(access);
  uint64_t element = size_of(element_of(type)), size = element * length_of(type),
           distance = magnitude(stride);
  if (!stride || distance % element || distance > size + element * width)
    return false;
  if (LLVMIsALoadInst(access))
    return distance <= (size == 4 || size == 8 ? 32 : 4 * size);
  return stride == -(int64_t)size || (machine->has_mask_registers && element <= 8 &&
                                      stride > (int64_t)size && distance <= 4 * size);
}

bool gathers_words(LLVMValueRef access) {
  LLVMTypeRef type = accessed_type(access);
  return machine->gathers && LLVMIsALoadInst(access) && !LLVMGetVolatile(access) &&
         !is_aggregate(type) && !is_pointer(element_of(type)) && bits_of(type) <= 64 &&
         bits_of(element_of(type)) == 8 * size_of(element_of(type));
}

bool drifts(const struct analysis *analysis, LLVMValueRef index) {
  enum { MOST_INSTRUCTIONS = 64, MOST_STRIDE = 32 };
  struct values pending = {0};
  struct map seen = {0};
  push(&pending, index);
  for (size_t next = 0; next < pending.count && next < MOST_INSTRUCTIONS; next++) {
    LLVMValueRef value = pending.items[next];
    int64_t stride = shape_of(analysis, value).stride;
    if (stride && magnitude(stride) <= MOST_STRIDE)
      return true;
    // A pixel or a real number from memory is as a rule no position.
    bool is_followed =
        !stride && (!LLVMIsALoadInst(value) ||
                    (is_integer(LLVMTypeOf(value)) && bits_of(LLVMTypeOf(value)) >= 32 &&
                     shape_of(analysis, address_of(value)).stride));
    EACH(operand, is_followed ? operands_of(value) : (struct values){0}) {
      if (is_uniform(analysis, operand) || get(&seen, operand))
        continue;
      put(&seen, operand, operand);
      push(&pending, operand);
    }
  }
  return false;
}
