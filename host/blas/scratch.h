// Device memory that routines borrow. The caller holds the handle's lock.
#ifndef DEMICL_SCRATCH_H
#define DEMICL_SCRATCH_H

#include <demicl/blas.h>

struct scratch {
  cl_mem buffer;
  size_t size;
  cl_mem counter; // made on first need
  // Its latest use, and that use's queue if it runs in order.
  cl_event event;
  cl_command_queue ordered_queue;
};

enum { POOL_SIZE = 4 };
struct scratch_pool {
  struct scratch entries[POOL_SIZE];
};

// Takes out of the pool, or makes, memory that work enqueued now on `queue` can use without
// waiting.
demicl_status borrow_scratch(demicl_handle *handle, cl_command_queue queue, size_t size,
                             struct scratch *borrowed);
// The counter stays with the memory, so the same calls may use it.
demicl_status add_counter(demicl_handle *handle, struct scratch *borrowed);
// `last_use` is NULL if nothing that uses the memory was enqueued.
void return_scratch(struct scratch_pool *pool, struct scratch borrowed, cl_command_queue queue,
                    cl_event last_use);
void drop_scratch(struct scratch *entry);
void release_scratch(struct scratch_pool *pool);

#endif
