// The blocks that a vector can get to without passing a cut, and which of them it is sure to have
// run before which. That is not the kernel's own dominance, since a vector skips some blocks and
// runs others with no active lane.
#include "widener.h"

struct blocks find_region(const struct widener *widener, struct blocks entries) {
  struct blocks order = widener->analysis->graph->order, region = {0}, reached = {0};
  struct map seen = {0};
  size_t least = order.count, most = 0;
  for (size_t i = 0; i < entries.count; i++)
    push_block(&reached, entries.items[i]);
  for (size_t next = 0; next < reached.count; next++) {
    struct block *block = reached.items[next];
    if (get(&seen, block))
      continue;
    put(&seen, block, block);
    least = block->index < least ? block->index : least;
    most = block->index > most ? block->index : most;
    struct blocks jumps =
        find_jumps(widener->analysis, block, widener->steps[block->index].is_checked);
    for (size_t i = 0; i < jumps.count; i++)
      push_block(&reached, jumps.items[i]);
  }
  for (size_t i = least; i <= most; i++)
    if (get(&seen, order.items[i]))
      push_block(&region, order.items[i]);
  return region;
}

// The tree has a root, and for each block its start, where it may be skipped, and then its code.
enum { ROOT };

struct node {
  // A node's subtree has the places from its own on.
  size_t parent, size, place;
  bool is_reached, is_entered;
};

static size_t start_of(const struct block *block) { return 2 * block->index + 1; }

static size_t code_of(const struct block *block) { return start_of(block) + 1; }

static size_t common_ancestor(const struct node *nodes, size_t first, size_t second) {
  while (first != second)
    *(first > second ? &first : &second) = nodes[first > second ? first : second].parent;
  return first;
}

// Returns whether a jump back has shown a loop to have another way in.
static bool find_parents(const struct widener *widener, struct blocks region, struct node *nodes) {
  for (size_t i = 0; i < region.count; i++)
    nodes[start_of(region.items[i])].is_reached = false;
  bool has_changed = false;
  for (size_t i = 0; i < region.count; i++) {
    const struct block *block = region.items[i];
    bool is_checked = widener->steps[block->index].is_checked;
    struct node *start = &nodes[start_of(block)];
    start->parent = start->is_entered || !start->is_reached ? ROOT : start->parent;
    nodes[code_of(block)].parent = start_of(block);
    struct blocks jumps = find_jumps(widener->analysis, block, is_checked);
    for (size_t k = 0; k < jumps.count; k++) {
      size_t from = is_checked && k + 1 == jumps.count ? start_of(block) : code_of(block);
      size_t to = start_of(jumps.items[k]);
      if (to > from) {
        nodes[to].parent =
            nodes[to].is_reached ? common_ancestor(nodes, nodes[to].parent, from) : from;
        nodes[to].is_reached = true;
      } else if (!nodes[to].is_entered && common_ancestor(nodes, to, from) != to) {
        has_changed = nodes[to].is_entered = true;
      }
    }
  }
  return has_changed;
}

static void find_dominators(const struct widener *widener, struct blocks region,
                            struct blocks entries) {
  struct node *nodes = widener->region.dominators;
  for (size_t i = 0; i < entries.count; i++)
    nodes[start_of(entries.items[i])].is_entered = true;
  while (find_parents(widener, region, nodes))
    continue;
  for (size_t i = 2 * region.count; i--;) {
    struct node *node = &nodes[start_of(region.items[i / 2]) + i % 2];
    // For now, its place among its parent's descendants.
    node->place = nodes[node->parent].size + 1;
    nodes[node->parent].size += ++node->size;
  }
  for (size_t i = 0; i < 2 * region.count; i++) {
    struct node *node = &nodes[start_of(region.items[i / 2]) + i % 2];
    node->place += nodes[node->parent].place;
  }
}

// The tables are as long as the kernel, so all its regions share them.
static struct region cleared(struct region old, size_t count) {
  if (!old.entry)
    return (struct region){.starts = allocate(count * sizeof(LLVMBasicBlockRef)),
                           .ends = allocate(count * sizeof(LLVMBasicBlockRef)),
                           .dominators = allocate((2 * count + 1) * sizeof(struct node))};
  old.dominators[ROOT] = (struct node){0};
  for (size_t i = 0; i < old.blocks.count; i++) {
    const struct block *block = old.blocks.items[i];
    old.starts[block->index] = old.ends[block->index] = NULL;
    old.dominators[start_of(block)] = old.dominators[code_of(block)] = (struct node){0};
  }
  return (struct region){.starts = old.starts, .ends = old.ends, .dominators = old.dominators};
}

void begin_region(struct widener *widener, struct blocks blocks, struct blocks entries) {
  struct region *region = &widener->region;
  *region = cleared(*region, widener->analysis->graph->order.count);
  region->blocks = blocks;
  region->entry = new_block("vector");
  find_dominators(widener, blocks, entries);
  for (size_t i = 0; i < blocks.count; i++) {
    struct block *block = blocks.items[i];
    region->starts[block->index] = new_block(LLVMGetBasicBlockName(block->ref));
    put(&region->by_start, region->starts[block->index], block);
  }
  widener->block = NULL;
  go_on_in(region->entry);
}

bool has_surely_run(const struct widener *widener, const struct block *block) {
  const struct node *nodes = widener->region.dominators, *code = &nodes[code_of(block)];
  return nodes[code_of(widener->block)].place - code->place < code->size;
}
