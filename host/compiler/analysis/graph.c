#include "graph.h"

void push_block(struct blocks *blocks, struct block *block) {
  blocks->items = grow(blocks->items, blocks->count, sizeof block);
  blocks->items[blocks->count++] = block;
}

struct block *block_of(const struct graph *graph, LLVMValueRef instruction) {
  return get(&graph->by_ref, LLVMGetInstructionParent(instruction));
}

bool dominates(const struct block *first, const struct block *second) {
  while (second && second->index > first->index)
    second = second->dominator;
  return second == first;
}

bool is_reducible(const struct graph *graph) {
  for (size_t i = 0; i < graph->order.count; i++) {
    const struct block *block = graph->order.items[i];
    for (size_t k = 0; k < block->successors.count; k++)
      if (block->successors.items[k]->index <= i && !dominates(block->successors.items[k], block))
        return false;
  }
  return true;
}

bool is_header(const struct block *block) { return block->loop && block->loop->header == block; }

bool is_in_loop(const struct block *block, const struct loop *loop) {
  const struct loop *each = block->loop;
  while (each && each != loop)
    each = each->parent;
  return each == loop;
}

double share_of(const struct block *block, const struct block *target, size_t staying) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(block->ref),
               profile = LLVMGetMetadata(branch, metadata_kind("prof"));
  if (staying != 2 || !profile)
    return 1 / (double)staying;
  // The weights come last, after one or two words.
  unsigned first = LLVMGetMDNodeNumOperands(profile) - 2;
  double yes = (double)LLVMConstIntGetZExtValue(LLVMGetOperand(profile, first)) + 1,
         no = (double)LLVMConstIntGetZExtValue(LLVMGetOperand(profile, first + 1)) + 1;
  return (LLVMGetSuccessor(branch, 0) == target->ref ? yes : no) / (yes + no);
}

bool is_unlikely(const struct block *block) {
  const struct block *source = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
  return source && share_of(source, block, source->successors.count) < RARE;
}

static struct block *add_block(struct graph *graph, LLVMBasicBlockRef ref) {
  struct block *block = allocate(sizeof *block);
  *block = (struct block){.ref = ref};
  put(&graph->by_ref, ref, block);
  push_block(&graph->order, block);
  return block;
}

static void find_edges(struct graph *graph, LLVMValueRef function) {
  add_block(graph, LLVMGetEntryBasicBlock(function));
  for (size_t i = 0; i < graph->order.count; i++) {
    struct block *block = graph->order.items[i];
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(block->ref);
    for (unsigned k = 0; k < LLVMGetNumSuccessors(jump); k++) {
      struct block *target = get(&graph->by_ref, LLVMGetSuccessor(jump, k));
      target = target ? target : add_block(graph, LLVMGetSuccessor(jump, k));
      push_block(&block->successors, target);
      push_block(&target->predecessors, block);
    }
  }
}

// What is visited first comes last in the order.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the longest path, with a small frame.
static void visit(struct block *block, struct map *seen, struct blocks *finished) {
  if (get(seen, block))
    return;
  put(seen, block, block);
  for (size_t i = is_header(block) ? block->loop->exits.count : 0; i--;)
    visit(block->loop->exits.items[i], seen, finished);
  // The last to give a phi its value must blend it in, and that should be the one that seldom runs.
  for (size_t i = block->successors.count; i--;)
    if (is_unlikely(block->successors.items[i]))
      visit(block->successors.items[i], seen, finished);
  for (size_t i = block->successors.count; i--;)
    visit(block->successors.items[i], seen, finished);
  push_block(finished, block);
}

static void sort(struct graph *graph) {
  struct map seen = {0};
  struct blocks finished = {0}, *order = &graph->order;
  for (size_t i = 1; i < order->count; i++)
    if (!order->items[i]->successors.count)
      visit(order->items[i], &seen, &finished);
  visit(order->items[0], &seen, &finished);
  for (size_t i = 0; i < order->count; i++) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every block was visited.
    order->items[i] = finished.items[order->count - 1 - i];
    order->items[i]->index = i;
  }
}

static struct block *common_dominator(struct block *a, struct block *b) {
  while (a != b) {
    if (a->index > b->index)
      a = a->dominator;
    else
      b = b->dominator;
  }
  return a;
}

// Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).
static void find_dominators(struct blocks order) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (size_t i = 1; i < order.count; i++) {
      struct block *block = order.items[i], *found = NULL;
      for (size_t k = 0; k < block->predecessors.count; k++) {
        struct block *from = block->predecessors.items[k];
        if (from->dominator || from->index == 0)
          found = found ? common_dominator(found, from) : from;
      }
      has_changed |= found != block->dominator;
      block->dominator = found;
    }
  }
}

// Walks back from the latches. Inner loops have been found already, and are crossed in one step.
static void find_loop(struct block *header) {
  struct blocks pending = {0};
  for (size_t i = 0; i < header->predecessors.count; i++)
    if (dominates(header, header->predecessors.items[i]))
      push_block(&pending, header->predecessors.items[i]);
  if (!pending.count)
    return;
  struct loop *loop = header->loop = allocate(sizeof *loop);
  loop->header = header;
  for (size_t next = 0; next < pending.count; next++) {
    struct block *block = pending.items[next];
    struct loop *outermost = block->loop;
    while (outermost && outermost->parent)
      outermost = outermost->parent;
    if (outermost == loop)
      continue;
    if (outermost) {
      outermost->parent = loop;
      block = outermost->header;
    } else {
      block->loop = loop;
    }
    for (size_t i = 0; i < block->predecessors.count; i++)
      push_block(&pending, block->predecessors.items[i]);
  }
}

static void find_exits(struct block *block) {
  for (size_t i = 0; i < block->successors.count; i++) {
    struct block *target = block->successors.items[i];
    for (struct loop *loop = block->loop; loop && !is_in_loop(target, loop); loop = loop->parent)
      push_block(&loop->exits, target);
  }
}

static void find_post_dominator(struct block *block) {
  struct blocks targets = block->successors;
  if (targets.count == 1 && targets.items[0]->index <= block->index && block->loop)
    targets = block->loop->exits;
  struct block *found = targets.count ? targets.items[0] : NULL;
  for (size_t i = 0; i < targets.count; i++) {
    struct block *other = targets.items[i]->index > block->index ? targets.items[i] : NULL;
    while (found && other && found != other) {
      if (found->index < other->index)
        found = found->post_dominator;
      else
        other = other->post_dominator;
    }
    found = other ? found : NULL;
  }
  block->post_dominator = found;
}

struct graph build_graph(LLVMValueRef function) {
  struct graph graph = {0};
  find_edges(&graph, function);
  sort(&graph);
  find_dominators(graph.order);
  for (size_t i = graph.order.count; i--;)
    find_loop(graph.order.items[i]);
  for (size_t i = 0; i < graph.order.count; i++)
    find_exits(graph.order.items[i]);
  sort(&graph);
  for (size_t i = graph.order.count; i--;)
    find_post_dominator(graph.order.items[i]);
  return graph;
}
