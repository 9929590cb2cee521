// Finds the loops in which a work-item may wait for another, by WAITS_ARE_POLLS.
#include "waits.h"

#include "calls.h"
#include "objects.h"
#include "sums.h"

static LLVMValueRef without_casts(LLVMValueRef value) {
  while (LLVMIsABitCastInst(value))
    value = LLVMGetOperand(value, 0);
  return value;
}

enum { FOUND, SUCCEEDED };

static bool is_result(LLVMValueRef value, LLVMValueRef exchange, unsigned field) {
  return LLVMIsAExtractValueInst(value) && LLVMGetOperand(value, 0) == exchange &&
         LLVMGetIndices(value)[0] == field;
}

// NOLINTBEGIN(misc-no-recursion): bounded by `depth`.

// Whether the condition surely has that value once the compare-exchange has succeeded.
static bool success_gives(LLVMValueRef condition, bool wanted, LLVMValueRef exchange, int depth) {
  if (LLVMIsAConstantInt(condition))
    return LLVMIsNull(condition) != wanted;
  if (!depth || !LLVMIsAInstruction(condition) || !LLVMGetNumOperands(condition))
    return false;
  if (is_result(condition, exchange, SUCCEEDED))
    return wanted;
  struct values operands = operands_of(condition);
  LLVMValueRef *of = operands.items, expected = without_casts(LLVMGetOperand(exchange, 1));
  switch (LLVMGetInstructionOpcode(condition)) {
  case LLVMICmp:
    return LLVMGetICmpPredicate(condition) == (wanted ? LLVMIntEQ : LLVMIntNE) &&
           ((is_result(of[0], exchange, FOUND) && without_casts(of[1]) == expected) ||
            (is_result(of[1], exchange, FOUND) && without_casts(of[0]) == expected));
  case LLVMXor:
    return of[1] == constant(1, true) && success_gives(of[0], !wanted, exchange, depth - 1);
  case LLVMOr:
  case LLVMAnd:
    return wanted == (LLVMGetInstructionOpcode(condition) == LLVMOr) &&
           (success_gives(of[0], wanted, exchange, depth - 1) ||
            success_gives(of[1], wanted, exchange, depth - 1));
  case LLVMSelect:
    return (success_gives(of[1], wanted, exchange, depth - 1) ||
            success_gives(of[0], false, exchange, depth - 1)) &&
           (success_gives(of[2], wanted, exchange, depth - 1) ||
            success_gives(of[0], true, exchange, depth - 1));
  default:
    return false;
  }
}

// Whether, after a failure, the value is one that the exchange's address has held since the loop
// last went round.
static bool is_fresh(LLVMValueRef value, LLVMValueRef exchange, const struct graph *graph,
                     int depth) {
  const struct loop *loop = block_of(graph, exchange)->loop;
  value = without_casts(value);
  if (!depth || !LLVMIsAInstruction(value) || !is_in_loop(block_of(graph, value), loop))
    return false;
  if (LLVMIsAPHINode(value) && block_of(graph, value) == loop->header) {
    const struct block *first = get(&graph->by_ref, LLVMGetIncomingBlock(value, 0));
    return is_fresh(LLVMGetIncomingValue(value, !is_in_loop(first, loop)), exchange, graph,
                    depth - 1);
  }
  if (LLVMIsASelectInst(value) && is_result(LLVMGetOperand(value, 0), exchange, SUCCEEDED))
    return is_fresh(LLVMGetOperand(value, 2), exchange, graph, depth - 1);
  bool only_reads = LLVMIsALoadInst(value) ||
                    (LLVMIsAAtomicRMWInst(value) && LLVMIsNull(LLVMGetOperand(value, 1)) &&
                     (LLVMGetAtomicRMWBinOp(value) == LLVMAtomicRMWBinOpAdd ||
                      LLVMGetAtomicRMWBinOp(value) == LLVMAtomicRMWBinOpOr));
  return is_result(value, exchange, FOUND) ||
         (only_reads && LLVMGetOperand(value, 0) == LLVMGetOperand(exchange, 0));
}

// NOLINTEND(misc-no-recursion)

struct block *latch_of(const struct loop *loop) {
  struct blocks sources = loop->header->predecessors;
  return sources.items[is_in_loop(sources.items[1], loop)];
}

// A loop is lock-free if each round tries a compare-exchange against a fresh value, and ends when
// that succeeds. It then fails only because another work-item has got on.
static bool ends_on_success(LLVMValueRef exchange, const struct graph *graph,
                            const struct loop *loop) {
  enum { DEEPEST = 4 };
  LLVMValueRef address = LLVMGetOperand(exchange, 0);
  bool moves = LLVMIsAInstruction(address) && is_in_loop(block_of(graph, address), loop);
  if (block_of(graph, exchange)->loop != loop ||
      (moves && LLVMIsAPHINode(without_casts(LLVMGetOperand(exchange, 1)))) ||
      !is_fresh(LLVMGetOperand(exchange, 1), exchange, graph, DEEPEST))
    return false;
  for (const struct block *block = latch_of(loop); is_in_loop(block, loop);
       block = block->dominator) {
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(block->ref);
    for (unsigned i = 0; block->successors.count == 2 && i < 2; i++)
      if (!is_in_loop(block->successors.items[i], loop) &&
          success_gives(LLVMGetCondition(branch), i == 0, exchange, DEEPEST))
        return true;
  }
  return false;
}

// What depends on the polls of one loop.
struct taint {
  const struct graph *graph;
  const struct loop *loop;
  struct values pending, readers;
  struct map is_tainted, is_controlled;
};

static void taint_value(struct taint *taint, LLVMValueRef value) {
  const struct block *block = block_of(taint->graph, value);
  if (block && is_in_loop(block, taint->loop) && !get(&taint->is_tainted, value)) {
    put(&taint->is_tainted, value, value);
    push(&taint->pending, value);
  }
}

static bool is_unknown_call(LLVMValueRef instruction) {
  return LLVMIsACallInst(instruction) && !is_elementwise(instruction) && !is_cut(instruction) &&
         !is_item_query(instruction) && !is_group_query(instruction) && !is_primitive(instruction);
}

// `object` is NULL for any.
static void taint_memory(struct taint *taint, LLVMValueRef object) {
  struct values rest = {0};
  EACH(reader, taint->readers) {
    if (!object || !LLVMIsALoadInst(reader) ||
        may_overlap(object, underlying_object(address_of(reader))))
      taint_value(taint, reader);
    else
      push(&rest, reader);
  }
  taint->readers = rest;
}

static void taint_effect(struct taint *taint, LLVMValueRef instruction) {
  LLVMValueRef object =
      LLVMIsAStoreInst(instruction) ? underlying_object(address_of(instruction)) : NULL;
  if (object && !get(&taint->is_controlled, object)) {
    put(&taint->is_controlled, object, object);
    taint_memory(taint, object);
  } else if (is_unknown_call(instruction) && !is_pure_call(instruction)) {
    taint_memory(taint, NULL);
  }
}

// What the blocks between a branch and its end choose or write tells which way it went.
static void taint_between(struct taint *taint, struct block *branch) {
  struct blocks reached = {0};
  struct map seen = {0};
  push_block(&reached, branch);
  for (size_t next = 0; next < reached.count; next++) {
    for (size_t i = 0; i < reached.items[next]->successors.count; i++) {
      struct block *block = reached.items[next]->successors.items[i];
      if (get(&seen, block))
        continue;
      put(&seen, block, block);
      bool is_end = block == branch->post_dominator;
      EACH_INSTRUCTION(each, block->ref) {
        if (LLVMIsAPHINode(each))
          taint_value(taint, each);
        else if (!is_end)
          taint_effect(taint, each);
      }
      if (!is_end) {
        put(&taint->is_controlled, block, block);
        push_block(&reached, block);
      }
    }
  }
}

static bool reads_one_shared_place(LLVMValueRef reader, const struct graph *graph,
                                   const struct loop *loop) {
  if (!LLVMIsALoadInst(reader) || LLVMIsAAllocaInst(underlying_object(address_of(reader))))
    return false;
  return !moves_in_loop(graph, loop, address_of(reader));
}

bool may_wait(const struct graph *graph, const struct loop *loop) {
  struct taint taint = {.graph = graph, .loop = loop};
  bool has_fence = false;
  for (size_t i = loop->header->index;
       i < graph->order.count && is_in_loop(graph->order.items[i], loop); i++) {
    EACH_INSTRUCTION(each, graph->order.items[i]->ref) {
      if (LLVMIsAAtomicCmpXchgInst(each) && ends_on_success(each, graph, loop))
        return false;
      has_fence |= LLVMIsAFenceInst(each) != NULL;
      if (is_poll(each))
        taint_value(&taint, each);
      else if (LLVMIsALoadInst(each) || is_unknown_call(each))
        push(&taint.readers, each);
    }
  }
  EACH(reader, taint.readers) {
    if (has_fence && reads_one_shared_place(reader, graph, loop))
      taint_value(&taint, reader);
  }
  for (size_t next = 0; next < taint.pending.count; next++) {
    LLVMValueRef value = taint.pending.items[next];
    struct block *block = block_of(graph, value);
    if (LLVMIsABranchInst(value) &&
        !(block->post_dominator && is_in_loop(block->post_dominator, loop)))
      return true;
    if (LLVMIsABranchInst(value) && !get(&taint.is_controlled, block))
      taint_between(&taint, block);
    // A list that grows by out[atomic_inc(count)] = x tells its writer nothing.
    if (!LLVMIsAStoreInst(value) || get(&taint.is_tainted, LLVMGetOperand(value, 0)) ||
        LLVMIsAAllocaInst(underlying_object(address_of(value))))
      taint_effect(&taint, value);
    EACH(user, users(value)) { taint_value(&taint, user); }
  }
  return false;
}
