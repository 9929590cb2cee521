#include "regions.h"

#include "builtins.h"

struct block {
  LLVMBasicBlockRef self;
  // In reverse postorder.
  size_t position;
  // The header of the innermost loop that holds it, not counting one that it heads itself.
  struct block *outer;
  // For a header.
  struct block *latch;
  bool loop_has_stop, loop_has_poll;
};

struct graph {
  struct block **blocks;
  size_t count;
  struct map by_block;
};

static bool is_stop(LLVMValueRef instruction) {
  return calls(instruction, MEET) || is_barrier(instruction);
}

// What comes before the instruction moves to a new block, so that the phis that follow stay true.
static void split_before(LLVMValueRef instruction) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
  LLVMBasicBlockRef head = LLVMInsertBasicBlockInContext(context, block, "");
  struct values jumps = users(LLVMBasicBlockAsValue(block));
  for (size_t i = 0; i < jumps.count; i++)
    for (unsigned k = 0; k < LLVMGetNumSuccessors(jumps.items[i]); k++)
      if (LLVMGetSuccessor(jumps.items[i], k) == block)
        LLVMSetSuccessor(jumps.items[i], k, head);
  LLVMPositionBuilderAtEnd(builder, head);
  while (LLVMGetFirstInstruction(block) != instruction)
    move_to_builder(LLVMGetFirstInstruction(block));
  LLVMBuildBr(builder, block);
}

static struct graph reverse_postorder(LLVMValueRef kernel) {
  struct graph graph = {.count = LLVMCountBasicBlocks(kernel)};
  graph.blocks = allocate(graph.count * sizeof *graph.blocks);
  struct visit {
    LLVMBasicBlockRef block;
    unsigned next_successor;
  } *stack = allocate(graph.count * sizeof *stack);
  size_t depth = 0, position = graph.count;
  for (LLVMBasicBlockRef found = LLVMGetEntryBasicBlock(kernel); found || depth;) {
    if (found && !get(&graph.by_block, found)) {
      put(&graph.by_block, found, allocate(sizeof(struct block)));
      stack[depth++] = (struct visit){found, 0};
    }
    struct visit *top = &stack[depth - 1];
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(top->block);
    found = NULL;
    if (top->next_successor < LLVMGetNumSuccessors(jump)) {
      found = LLVMGetSuccessor(jump, top->next_successor++);
      continue;
    }
    graph.blocks[--position] = get(&graph.by_block, top->block);
    *graph.blocks[position] = (struct block){.self = top->block, .position = position};
    depth--;
  }
  if (position)
    fail("the kernel %s has a block that nothing leads to", name_of(kernel));
  return graph;
}

static struct values predecessors(LLVMBasicBlockRef block) {
  struct values all = users(LLVMBasicBlockAsValue(block));
  for (size_t i = 0; i < all.count; i++)
    all.items[i] = LLVMBasicBlockAsValue(LLVMGetInstructionParent(all.items[i]));
  return all;
}

static void note_contents(struct block *header, const struct block *member) {
  struct values all = block_instructions(member->self);
  for (size_t i = 0; i < all.count; i++) {
    header->loop_has_stop |= is_stop(all.items[i]);
    header->loop_has_poll |= is_poll(all.items[i]);
  }
}

// Outer loops come first, so an inner one has the last word on its members.
static void find_loops(const struct graph *graph) {
  for (size_t position = 0; position < graph->count; position++) {
    struct block *header = graph->blocks[position];
    struct values pending = predecessors(header->self);
    for (size_t i = 0; i < pending.count; i++) {
      struct block *from = get(&graph->by_block, pending.items[i]);
      if (from->position >= position)
        header->latch = from;
    }
    if (!header->latch)
      continue;
    note_contents(header, header);
    pending = (struct values){0};
    push(&pending, LLVMBasicBlockAsValue(header->latch->self));
    for (size_t i = 0; i < pending.count; i++) {
      struct block *member = get(&graph->by_block, pending.items[i]);
      if (member == header || member->outer == header)
        continue;
      if (member->position < position)
        fail("the kernel %s jumps into the middle of a loop",
             name_of(LLVMGetBasicBlockParent(header->self)));
      member->outer = header;
      note_contents(header, member);
      struct values more = predecessors(member->self);
      for (size_t k = 0; k < more.count; k++)
        push(&pending, more.items[k]);
    }
  }
}

static bool is_in_step(const struct block *header) {
  return header->loop_has_stop || header->loop_has_poll;
}

// The region that all ways into the block come from, or NULL if it must begin one.
static struct region *inherited_region(const struct regions *regions, const struct block *block) {
  if (is_in_step(block) || is_stop(LLVMGetFirstInstruction(block->self)))
    return NULL;
  struct region *shared = NULL;
  struct values from = predecessors(block->self);
  for (size_t i = 0; i < from.count; i++) {
    struct region *region = get(&regions->of_block, from.items[i]);
    if (region && shared && region != shared)
      return NULL;
    shared = region ? region : shared;
  }
  return shared;
}

static struct region *place_block(struct regions *regions, const struct block *block) {
  struct region *region = inherited_region(regions, block);
  if (!region) {
    LLVMValueRef first = LLVMGetFirstInstruction(block->self);
    region = &regions->items[regions->count];
    *region = (struct region){.index = regions->count++,
                              .entry = block->self,
                              .meeting = calls(first, MEET) ? first : NULL,
                              .follows_barrier = is_barrier(first),
                              .may_spin = block->loop_has_poll};
    regions->has_barrier |= region->follows_barrier;
    regions->may_spin |= region->may_spin;
  }
  put(&regions->of_block, block->self, region);
  return region;
}

// Places the blocks of the loop that `header` heads, or of the whole kernel if that is NULL.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the loops nest.
static void place_loop(struct regions *regions, const struct graph *graph,
                       const struct block *header) {
  for (size_t position = 0; position < graph->count; position++) {
    const struct block *block = graph->blocks[position];
    if (block->outer != header)
      continue;
    struct region *region = place_block(regions, block);
    if (!block->latch)
      continue;
    put(&regions->latch, block->self, block->latch->self);
    place_loop(regions, graph, block);
    if (is_in_step(block))
      region->loop_end = &regions->items[regions->count - 1];
  }
}

static void connect(struct region *from, struct region *to) {
  for (size_t i = 0; i < from->successor_count; i++)
    if (from->successors[i] == to)
      return;
  from->successors[from->successor_count++] = to;
  to->predecessors[to->predecessor_count++] = from;
}

static void connect_regions(const struct regions *regions, const struct graph *graph) {
  for (size_t i = 0; i < regions->count; i++) {
    regions->items[i].successors = allocate(regions->count * sizeof(struct region *));
    regions->items[i].predecessors = allocate(regions->count * sizeof(struct region *));
  }
  for (size_t position = 0; position < graph->count; position++) {
    LLVMBasicBlockRef block = graph->blocks[position]->self;
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(jump); i++) {
      struct region *to = get(&regions->of_block, LLVMGetSuccessor(jump, i));
      if (to->entry == LLVMGetSuccessor(jump, i))
        connect(get(&regions->of_block, block), to);
    }
  }
}

struct regions cut_regions(LLVMValueRef kernel) {
  struct regions regions = {0};
  struct values all = instructions(kernel);
  for (size_t i = 0; i < all.count; i++) {
    regions.has_poll |= is_poll(all.items[i]);
    if (is_stop(all.items[i]))
      split_before(all.items[i]);
  }
  struct graph graph = reverse_postorder(kernel);
  find_loops(&graph);
  regions.items = allocate(graph.count * sizeof *regions.items);
  place_loop(&regions, &graph, NULL);
  connect_regions(&regions, &graph);
  return regions;
}

struct region *region_of(const struct regions *regions, LLVMValueRef value) {
  return LLVMIsAInstruction(value) ? get(&regions->of_block, LLVMGetInstructionParent(value)) : NULL;
}
