#include "analysis.h"

bool has_block(struct block_set set, const struct block *block) {
  for (size_t i = 0; i < set.count; i++)
    if (set.items[i] == block)
      return true;
  return false;
}

static struct block_set with_block(struct block_set set, struct block *block) {
  if (has_block(set, block))
    return set;
  struct block_set larger = {allocate((set.count + 1) * sizeof block), set.count + 1};
  size_t place = 0;
  for (; place < set.count && set.items[place]->index < block->index; place++)
    larger.items[place] = set.items[place];
  larger.items[place] = block;
  for (; place < set.count; place++)
    larger.items[place + 1] = set.items[place];
  return larger;
}

static enum kind branch_kind(const struct analysis *analysis, const struct block *block) {
  if (block->successors.count < 2)
    return GROUP;
  return shape_of(analysis, LLVMGetCondition(LLVMGetBasicBlockTerminator(block->ref))).kind;
}

bool is_divergent(const struct analysis *analysis, const struct block *block) {
  return branch_kind(analysis, block) > UNIFORM;
}

bool lanes_leave_apart(const struct analysis *analysis, const struct loop *loop) {
  for (size_t i = 0; i < loop->exits.count; i++)
    if (has_block(analysis->lanes[loop->header->index].waiting, loop->exits.items[i]))
      return true;
  return false;
}

static struct block_set with_targets(struct block_set waiting, const struct block *block,
                                     struct block *target) {
  for (size_t i = 0; i < block->successors.count; i++)
    if (!target || block->successors.items[i] == target)
      waiting = with_block(waiting, block->successors.items[i]);
  return waiting;
}

struct block *next_block(const struct analysis *analysis, const struct block *block,
                         struct block *target) {
  return with_targets(analysis->lanes[block->index].waiting, block, target).items[0];
}

// The first of the blocks runs next, while the others wait. Returns whether that is news to it.
static bool go_to_first(struct flow *flows, struct block_set wanted) {
  struct block_set *waiting = &flows[wanted.items[0]->index].waiting;
  size_t before = waiting->count;
  for (size_t i = 1; i < wanted.count; i++)
    *waiting = with_block(*waiting, wanted.items[i]);
  return waiting->count != before;
}

// Returns whether an earlier block has to be looked at again.
static bool follow_edges(struct flow *flows, const struct block *block, bool diverges) {
  struct block_set waiting = flows[block->index].waiting;
  bool has_changed = false;
  // A block may be skipped.
  if (waiting.count)
    go_to_first(flows, waiting);
  for (size_t i = 0; i < block->successors.count; i++) {
    struct block *target = block->successors.items[i];
    flows[target->index].is_join |= has_block(waiting, target);
    bool is_news = go_to_first(flows, with_targets(waiting, block, diverges ? NULL : target));
    has_changed |= is_news && target->index <= block->index;
  }
  return has_changed;
}

// Returns whether it has changed from one that a phi may already have used.
static bool update_shape(struct analysis *analysis, LLVMValueRef instruction) {
  struct shape *known = get(&analysis->shapes, instruction);
  if (!known)
    put(&analysis->shapes, instruction, known = allocate(sizeof *known));
  struct shape old = *known, derived = derive_shape(analysis, instruction);
  // Rising only, so that the search ends.
  bool is_other_stride = old.kind >= STRIDED && derived.stride != old.stride;
  if (derived.kind < old.kind)
    derived.kind = old.kind;
  *known = is_other_stride ? (struct shape){VARYING, 0} : derived;
  return known->kind != old.kind;
}

struct analysis *analyse(LLVMValueRef kernel, const struct graph *graph, enum layout layout) {
  struct blocks order = graph->order;
  struct analysis *analysis = allocate(sizeof *analysis);
  *analysis = (struct analysis){.kernel = kernel,
                                .graph = graph,
                                .layout = layout,
                                .foreseen = find_foreseen(graph),
                                .lanes = allocate(order.count * sizeof(struct flow)),
                                .items = allocate(order.count * sizeof(struct flow))};
  for (size_t i = 0; i < order.count; i++) {
    LLVMValueRef first = LLVMGetFirstInstruction(order.items[i]->ref);
    analysis->has_cuts |= is_cut(first);
    analysis->has_yields |= calls(first, YIELD);
  }
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (size_t i = 0; i < order.count; i++) {
      const struct block *block = order.items[i];
      EACH_INSTRUCTION(each, block->ref) { has_changed |= update_shape(analysis, each); }
      has_changed |= follow_edges(analysis->lanes, block, is_divergent(analysis, block));
      has_changed |= follow_edges(analysis->items, block, branch_kind(analysis, block) > GROUP);
    }
  }
  return analysis;
}

struct analysis *analyse_rows(LLVMValueRef kernel) {
  struct graph *graph = allocate(sizeof *graph);
  *graph = build_graph(kernel);
  return analyse(kernel, graph, ROW);
}
