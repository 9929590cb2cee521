// What passes between the blocks of a region is stored in variables, which then become phis, as in
// Braun et al., "Simple and Efficient Construction of Static Single Assignment Form" (2013).
// LLVM's sroa would walk all the blocks for each variable. Here only those of its life are.
#include "widener.h"

struct variable {
  // Its value at the header of its scope, and at any block before the first. Without that, a block
  // that is skipped would leave the value of the round before, and so keep it in a register.
  LLVMValueRef initial;
  const struct loop *scope;
  size_t first;
  // By one of LLVM's blocks.
  struct map at_start, at_end;
};

LLVMValueRef new_variable(struct widener *widener, LLVMValueRef initial, const struct block *from,
                          const struct loop *scope) {
  while (from && from->loop && (!scope || !is_in_loop(scope->header, from->loop)))
    from = from->loop->header->dominator;
  struct variable *variable = allocate(sizeof *variable);
  *variable =
      (struct variable){.initial = initial, .scope = scope, .first = from ? from->index : 0};
  LLVMValueRef place = build_entry_alloca(LLVMTypeOf(initial), 0);
  put(&widener->region.variables, place, variable);
  return place;
}

struct promotion {
  const struct region *region;
  // The loads, stores and phis that are to go, and what stands for each.
  struct values dead;
  struct map successors;
};

static void retire(struct promotion *promotion, LLVMValueRef old, LLVMValueRef successor) {
  push(&promotion->dead, old);
  put(&promotion->successors, old, successor);
}

static LLVMValueRef resolved(struct promotion *promotion, LLVMValueRef value) {
  LLVMValueRef last = value;
  while (get(&promotion->successors, last))
    last = get(&promotion->successors, last);
  for (LLVMValueRef next; value != last; value = next) {
    next = get(&promotion->successors, value);
    put(&promotion->successors, value, last);
  }
  return last;
}

static bool begins_life(const struct region *region, const struct variable *variable,
                        LLVMBasicBlockRef ref) {
  const struct block *block = get(&region->by_start, ref);
  return ref == region->entry || (block && (block->index < variable->first ||
                                            (variable->scope && block == variable->scope->header)));
}

// NOLINTBEGIN(misc-no-recursion): as deep as a variable's life is long.
static LLVMValueRef value_at_start(struct promotion *promotion, struct variable *variable,
                                   LLVMBasicBlockRef block);

static LLVMValueRef value_at_end(struct promotion *promotion, struct variable *variable,
                                 LLVMBasicBlockRef block) {
  LLVMValueRef stored = get(&variable->at_end, block);
  return resolved(promotion, stored ? stored : value_at_start(promotion, variable, block));
}

static LLVMValueRef value_at_start(struct promotion *promotion, struct variable *variable,
                                   LLVMBasicBlockRef block) {
  if (get(&variable->at_start, block))
    return get(&variable->at_start, block);
  struct values jumps = users(LLVMBasicBlockAsValue(block));
  if (!jumps.count || begins_life(promotion->region, variable, block))
    return variable->initial;
  if (jumps.count == 1) {
    LLVMValueRef value =
        value_at_end(promotion, variable, LLVMGetInstructionParent(jumps.items[0]));
    put(&variable->at_start, block, value);
    return value;
  }
  LLVMPositionBuilder(builder, block, LLVMGetFirstInstruction(block));
  LLVMValueRef phi = LLVMBuildPhi(builder, LLVMTypeOf(variable->initial), ""), only = NULL;
  put(&variable->at_start, block, phi);
  bool differs = false;
  EACH(jump, jumps) {
    LLVMBasicBlockRef from = LLVMGetInstructionParent(jump);
    LLVMValueRef value = value_at_end(promotion, variable, from);
    LLVMAddIncoming(phi, &value, &from, 1);
    differs |= only && value != only && value != phi;
    only = only || value == phi ? only : value;
  }
  if (only && !differs)
    retire(promotion, phi, only);
  return phi;
}
// NOLINTEND(misc-no-recursion)

void promote_variables(const struct region *region) {
  struct promotion promotion = {.region = region};
  struct values unanswered = {0};
  LLVMMetadataRef location = LLVMGetCurrentDebugLocation2(builder);
  for (LLVMBasicBlockRef block = region->entry; block; block = LLVMGetNextBasicBlock(block)) {
    EACH_INSTRUCTION(each, block) {
      struct variable *variable =
          is_access(each) ? get(&region->variables, address_of(each)) : NULL;
      if (variable && LLVMIsAStoreInst(each)) {
        put(&variable->at_end, block, LLVMGetOperand(each, 0));
        retire(&promotion, each, NULL);
      } else if (variable && get(&variable->at_end, block)) {
        retire(&promotion, each, get(&variable->at_end, block));
      } else if (variable) {
        push(&unanswered, each);
      }
    }
  }
  EACH(load, unanswered) {
    struct variable *variable = get(&region->variables, address_of(load));
    LLVMValueRef value =
        resolved(&promotion, value_at_start(&promotion, variable, LLVMGetInstructionParent(load)));
    retire(&promotion, load, value == load ? variable->initial : value);
  }
  EACH(each, promotion.dead) {
    if (LLVMGetFirstUse(each))
      LLVMReplaceAllUsesWith(each, resolved(&promotion, each));
  }
  EACH(each, promotion.dead) { LLVMInstructionEraseFromParent(each); }
  LLVMSetCurrentDebugLocation2(builder, location);
}
