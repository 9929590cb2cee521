#include "slots.h"

#include "builtins.h"
#include "uniformity.h"

#include <llvm-c/Target.h>

// So that the lanes' values load as aligned vectors.
enum { LEAST_ALIGNMENT = 64, WIDEST_ALIGNMENT = 128 };

LLVMValueRef new_stand_in(const struct draft *draft, LLVMTypeRef type) {
  LLVMBuilderRef aside = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(aside, draft->stand_ins);
  LLVMValueRef stand_in = LLVMBuildFreeze(aside, LLVMGetUndef(type), "");
  LLVMDisposeBuilder(aside);
  return stand_in;
}

static LLVMTargetDataRef layout_of(const struct draft *draft) {
  return LLVMGetModuleDataLayout(LLVMGetGlobalParent(draft->kernel));
}

static struct slot *new_slot(struct draft *draft, size_t stride, unsigned alignment) {
  struct slot *slot = allocate(sizeof *slot);
  *slot = (struct slot){.address = new_stand_in(draft, bytes_type()),
                        .stride = stride,
                        .alignment = alignment > LEAST_ALIGNMENT ? alignment : LEAST_ALIGNMENT,
                        // A sub-group that spins is set aside wherever its lanes are.
                        .is_kept = draft->step.regions.may_spin,
                        .next = draft->step.slots};
  return draft->step.slots = slot;
}

static struct slot *new_slot_for(struct draft *draft, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return new_slot(draft, LLVMABISizeOfType(layout_of(draft), type),
                  LLVMABIAlignmentOfType(layout_of(draft), type));
}

static LLVMValueRef build_lane_address(const struct slot *slot, LLVMValueRef lane,
                                       LLVMTypeRef type) {
  return build_address(slot->address, LLVMBuildNSWMul(builder, lane, constant(64, slot->stride), ""),
                       type);
}

static size_t constant_operand(const struct draft *draft, LLVMValueRef instruction, unsigned i) {
  LLVMValueRef operand = LLVMGetOperand(instruction, i);
  if (!LLVMIsAConstantInt(operand))
    fail("cannot use sub-groups in the kernel %s, which allocates memory of a variable size",
         name_of(draft->kernel));
  return LLVMConstIntGetZExtValue(operand);
}

// NULL if the instruction allocates nothing.
static LLVMValueRef build_allocation(struct draft *draft, LLVMValueRef each) {
  if (calls(each, POSTS))
    return new_slot(draft, constant_operand(draft, each, 0), WIDEST_ALIGNMENT)->address;
  if (is_group_allocation(each)) {
    struct slot *slot = new_slot(draft, constant_operand(draft, each, 0),
                                 (unsigned)constant_operand(draft, each, 1));
    slot->is_shared = true;
    slot->extra = constant_operand(draft, each, 2);
    return slot->address;
  }
  if (!LLVMIsAAllocaInst(each))
    return NULL;
  unsigned alignment = LLVMGetAlignment(each);
  size_t size = LLVMABISizeOfType(layout_of(draft), LLVMGetAllocatedType(each)) *
                constant_operand(draft, each, 0);
  struct slot *slot = new_slot(draft, (size + alignment - 1) / alignment * alignment, alignment);
  slot->is_kept |= draft->step.regions.has_barrier;
  return build_lane_address(slot, draft->inputs.item.lane, integer_type(8));
}

void move_memory_to_slots(struct draft *draft) {
  struct values all = instructions(draft->kernel);
  for (size_t i = 0; i < all.count; i++) {
    LLVMValueRef each = all.items[i];
    if (starts_with(called_builtin(each), "llvm.lifetime.")) {
      LLVMInstructionEraseFromParent(each);
      continue;
    }
    LLVMPositionBuilderBefore(builder, each);
    LLVMValueRef address = build_allocation(draft, each);
    if (address)
      replace(each, LLVMBuildPointerCast(builder, address, LLVMTypeOf(each), ""));
  }
}

struct separation {
  struct draft *draft;
  struct regions *regions;
  struct uniformity uniformity;
  // The slot that a value is stored to where it is made, and the one that an entry's phi reads.
  struct map slot_of_value, slot_of_phi;
  // For each region, its own copies of other regions' values.
  struct map *copies;
};

static void build_store(const struct separation *s, const struct slot *slot, LLVMValueRef value) {
  LLVMBuildStore(builder, value,
                 build_lane_address(slot, s->draft->inputs.item.lane, LLVMTypeOf(value)));
}

static LLVMValueRef build_load(const struct separation *s, const struct slot *slot,
                               LLVMValueRef value) {
  const struct step_inputs *inputs = &s->draft->inputs;
  LLVMValueRef lane = get(&s->uniformity.varying, value) ? inputs->item.lane : inputs->first_lane;
  LLVMTypeRef type = LLVMTypeOf(value);
  return LLVMBuildLoad2(builder, type, build_lane_address(slot, lane, type), "");
}

// Whether a lane can meet a barrier on its way between the two.
static bool crosses_barrier(const struct regions *regions, const struct region *from,
                            const struct region *to) {
  if (!regions->has_barrier)
    return false;
  const struct region **pending = allocate(regions->count * sizeof *pending);
  bool *seen = allocate(regions->count * sizeof *seen);
  size_t count = 0;
  pending[count++] = to;
  seen[to->index] = seen[from->index] = true;
  while (count) {
    const struct region *region = pending[--count];
    if (region->follows_barrier)
      return true;
    for (size_t i = 0; i < region->predecessor_count; i++)
      if (!seen[region->predecessors[i]->index]) {
        seen[region->predecessors[i]->index] = true;
        pending[count++] = region->predecessors[i];
      }
  }
  return false;
}

static LLVMValueRef build_reload(struct separation *s, LLVMValueRef value,
                                 const struct region *region) {
  struct slot *slot = get(&s->slot_of_value, value);
  if (!slot) {
    slot = new_slot_for(s->draft, value);
    put(&s->slot_of_value, value, slot);
    LLVMValueRef next = LLVMGetNextInstruction(value);
    while (LLVMIsAPHINode(next))
      next = LLVMGetNextInstruction(next);
    LLVMPositionBuilderBefore(builder, next);
    build_store(s, slot, value);
  }
  slot->is_kept = slot->is_kept || crosses_barrier(s->regions, region_of(s->regions, value), region);
  LLVMPositionBuilderAtEnd(builder, s->draft->preambles[region->index]);
  return build_load(s, slot, value);
}

// The value as the region can have it: itself, computed again, or loaded from a slot.
// NOLINTNEXTLINE(misc-no-recursion): as deep as an expression.
static LLVMValueRef fetch(struct separation *s, LLVMValueRef value, const struct region *region) {
  const struct region *home = region_of(s->regions, value);
  if (!home || home == region)
    return value;
  LLVMValueRef copy = get(&s->copies[region->index], value);
  if (copy)
    return copy;
  if (get(&s->uniformity.recomputable, value)) {
    copy = LLVMInstructionClone(value);
    for (int i = 0; i < LLVMGetNumOperands(copy); i++)
      LLVMSetOperand(copy, (unsigned)i, fetch(s, LLVMGetOperand(value, (unsigned)i), region));
    LLVMPositionBuilderAtEnd(builder, s->draft->preambles[region->index]);
    LLVMInsertIntoBuilder(builder, copy);
  } else {
    copy = build_reload(s, value, region);
  }
  put(&s->copies[region->index], value, copy);
  return copy;
}

static LLVMValueRef incoming_from(LLVMValueRef phi, LLVMBasicBlockRef block) {
  unsigned i = 0;
  while (LLVMGetIncomingBlock(phi, i) != block)
    i++;
  return LLVMGetIncomingValue(phi, i);
}

// A block that hands `to` the values of its phis, and returns.
static LLVMBasicBlockRef build_departure(struct separation *s, LLVMBasicBlockRef from,
                                         const struct region *to) {
  LLVMBasicBlockRef departure = LLVMAppendBasicBlockInContext(context, s->draft->kernel, "");
  put(&s->regions->of_block, departure, get(&s->regions->of_block, from));
  LLVMPositionBuilderAtEnd(builder, departure);
  for (LLVMValueRef phi = LLVMGetFirstInstruction(to->entry); LLVMIsAPHINode(phi);
       phi = LLVMGetNextInstruction(phi)) {
    if (!get(&s->slot_of_phi, phi))
      put(&s->slot_of_phi, phi, new_slot_for(s->draft, phi));
    build_store(s, get(&s->slot_of_phi, phi), incoming_from(phi, from));
  }
  LLVMBuildRet(builder, constant(32, to->index));
  return departure;
}

static void return_at_edges(struct separation *s) {
  struct values all = instructions(s->draft->kernel);
  for (size_t i = 0; i < all.count; i++) {
    LLVMValueRef jump = all.items[i];
    if (!LLVMIsATerminatorInst(jump))
      continue;
    for (unsigned k = 0; k < LLVMGetNumSuccessors(jump); k++) {
      const struct region *to = get(&s->regions->of_block, LLVMGetSuccessor(jump, k));
      if (to->entry == LLVMGetSuccessor(jump, k))
        LLVMSetSuccessor(jump, k, build_departure(s, LLVMGetInstructionParent(jump), to));
    }
    if (LLVMIsAReturnInst(jump)) {
      s->draft->step.may_finish[region_of(s->regions, jump)->index] = true;
      LLVMPositionBuilderBefore(builder, jump);
      LLVMBuildRet(builder, constant(32, FINISHED));
      LLVMInstructionEraseFromParent(jump);
    }
  }
}

static void load_entry_phis(struct separation *s, const struct region *region) {
  struct values all = block_instructions(region->entry);
  size_t count = 0;
  while (LLVMIsAPHINode(all.items[count]))
    count++;
  for (size_t i = 0; i < count; i++) {
    LLVMValueRef phi = all.items[i];
    LLVMPositionBuilderBefore(builder, all.items[count]);
    LLVMValueRef load = build_load(s, get(&s->slot_of_phi, phi), phi);
    put(&s->uniformity.varying, load, get(&s->uniformity.varying, phi));
    LLVMReplaceAllUsesWith(phi, load);
    // It stays in memory, so that no new value takes over its address and its entries in the maps.
    for (unsigned k = 0; k < LLVMCountIncoming(phi); k++)
      LLVMSetOperand(phi, k, LLVMGetUndef(LLVMTypeOf(phi)));
    LLVMInstructionRemoveFromParent(phi);
  }
}

void separate_regions(struct draft *draft) {
  struct regions *regions = &draft->step.regions;
  const struct item *item = &draft->inputs.item;
  struct values lane_inputs = {0};
  push(&lane_inputs, item->lane);
  for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++)
    push(&lane_inputs, item->local_id[dimension]);
  struct separation s = {.draft = draft,
                         .regions = regions,
                         .uniformity = find_uniformity(draft->kernel, regions, lane_inputs),
                         .copies = allocate(regions->count * sizeof *s.copies)};
  return_at_edges(&s);
  for (size_t i = 0; i < regions->count; i++)
    load_entry_phis(&s, &regions->items[i]);

  // All operands are looked up before any changes, so that a copy is made from the original.
  struct values all = instructions(draft->kernel), operands = {0};
  draft->preambles = allocate(regions->count * sizeof *draft->preambles);
  for (size_t i = 0; i < regions->count; i++)
    draft->preambles[i] = LLVMAppendBasicBlockInContext(context, draft->kernel, "");
  for (size_t i = 0; i < all.count; i++)
    for (int k = 0; k < LLVMGetNumOperands(all.items[i]); k++)
      push(&operands,
           fetch(&s, LLVMGetOperand(all.items[i], (unsigned)k), region_of(regions, all.items[i])));
  for (size_t i = 0, next = 0; i < all.count; i++)
    for (int k = 0; k < LLVMGetNumOperands(all.items[i]); k++)
      LLVMSetOperand(all.items[i], (unsigned)k, operands.items[next++]);
}
