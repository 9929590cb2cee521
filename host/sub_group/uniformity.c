#include "uniformity.h"

#include "builtins.h"

static bool is_arithmetic(LLVMValueRef each) {
  return LLVMIsABinaryOperator(each) || LLVMIsAUnaryOperator(each) || LLVMIsACastInst(each) ||
         LLVMIsACmpInst(each) || LLVMIsAGetElementPtrInst(each) || LLVMIsASelectInst(each) ||
         is_group_query(each) || starts_with(called_builtin(each), "llvm.umin.") ||
         calls(each, "min") || calls(each, "max") || calls(each, "mad24") || calls(each, "mul24");
}

// Whether the instruction gives lanes the same result if they give it the same operands.
static bool keeps_uniformity(const struct regions *regions, LLVMValueRef each) {
  // With atomics, a lane may write under a lock what the next one then reads.
  if (LLVMIsALoadInst(each))
    return !regions->has_poll;
  if (!LLVMIsAPHINode(each))
    return is_arithmetic(each);
  // Lanes in a loop are in the same iteration. Any other phi may join lanes that took different
  // ways. A region must not read a first lane's value that it also writes.
  LLVMBasicBlockRef latch = get(&regions->latch, LLVMGetInstructionParent(each));
  const struct region *region = region_of(regions, each);
  return latch && LLVMCountIncoming(each) == 2 &&
         (region->entry != LLVMGetInstructionParent(each) ||
          get(&regions->of_block, latch) != region);
}

// Adds to `found` the seeds and all that is computed from them.
static void spread(struct map *found, struct values seeds, const struct map *only_through) {
  for (size_t i = 0; i < seeds.count; i++) {
    if (get(found, seeds.items[i]))
      continue;
    put(found, seeds.items[i], seeds.items[i]);
    struct values next = users(seeds.items[i]);
    for (size_t k = 0; k < next.count; k++)
      if (!only_through || get(only_through, next.items[k]))
        push(&seeds, next.items[k]);
  }
}

static bool is_index_arithmetic(LLVMValueRef each) {
  LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(each));
  return is_arithmetic(each) && (kind == LLVMIntegerTypeKind || kind == LLVMPointerTypeKind);
}

struct uniformity find_uniformity(LLVMValueRef kernel, const struct regions *regions,
                                  struct values lane_inputs) {
  struct uniformity found = {0};
  struct values all = instructions(kernel), seeds = {0};
  for (size_t i = 0; i < lane_inputs.count; i++)
    push(&seeds, lane_inputs.items[i]);
  for (size_t i = 0; i < all.count; i++)
    if (!keeps_uniformity(regions, all.items[i]))
      push(&seeds, all.items[i]);
  spread(&found.varying, seeds, NULL);

  struct map needs_a_slot = {0};
  seeds = (struct values){0};
  for (size_t i = 0; i < all.count; i++)
    if (get(&found.varying, all.items[i]) && !is_index_arithmetic(all.items[i]))
      push(&seeds, all.items[i]);
  spread(&needs_a_slot, seeds, &found.varying);
  for (size_t i = 0; i < all.count; i++)
    if (is_index_arithmetic(all.items[i]) && !get(&needs_a_slot, all.items[i]))
      put(&found.recomputable, all.items[i], all.items[i]);
  return found;
}
