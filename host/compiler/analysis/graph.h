// A function's control flow: its blocks in order, their dominators and their natural loops.
#ifndef DEMICL_GRAPH_H
#define DEMICL_GRAPH_H

#include "ir/ir.h"

struct blocks {
  struct block **items;
  size_t count;
};

struct loop {
  struct block *header;
  struct loop *parent;
  // The blocks outside it that it leads to.
  struct blocks exits;
};

struct block {
  LLVMBasicBlockRef ref;
  size_t index;
  struct blocks predecessors, successors;
  // The nearest. The second takes a loop's back edge to lead to all its exits, and may be NULL.
  struct block *dominator, *post_dominator;
  // The innermost, or NULL.
  struct loop *loop;
};

// A block comes after all that lead to it, back edges aside. A loop's blocks stand together, and
// those that return come last. Blocks that nothing leads to are left out.
struct graph {
  struct blocks order;
  struct map by_ref;
};

struct graph build_graph(LLVMValueRef function);
void push_block(struct blocks *blocks, struct block *block);
// NULL if it is unreachable.
struct block *block_of(const struct graph *graph, LLVMValueRef instruction);

bool dominates(const struct block *first, const struct block *second);
// Whether each cycle is a natural loop.
bool is_reducible(const struct graph *graph);
// The share of a block's runs that go to a successor, where __builtin_expect has told it.
double share_of(const struct block *block, const struct block *target, size_t staying);
// Whether that share is below RARE.
static const double RARE = 0.02;
bool is_unlikely(const struct block *block);
bool is_header(const struct block *block);
// NULL stands for the whole function.
bool is_in_loop(const struct block *block, const struct loop *loop);

#endif
