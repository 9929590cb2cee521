// Runs a kernel whose entry point is for one work-item. With barriers, each has a stack of its own.
#ifndef DEMICL_ITEMS_H
#define DEMICL_ITEMS_H

#include "code.h"

// The private memory that each work-item needs, if the kernel has barriers.
uint64_t fiber_bytes(const struct machine_code *code);
void run_items(const struct machine_code *code, bool has_barriers, const char *arguments,
               struct group *group);

// For struct host_calls.
const struct group *current_group(void);
void wait_at_barrier(void);

#endif
