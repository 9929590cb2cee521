// Of the loops of a function whose control flow is canonical.
#ifndef DEMICL_ANALYSIS_WAITS_H
#define DEMICL_ANALYSIS_WAITS_H

#include "graph.h"

struct block *latch_of(const struct loop *loop);
// Whether it might go round for ever unless another work-item gets to run.
bool may_wait(const struct graph *graph, const struct loop *loop);

#endif
