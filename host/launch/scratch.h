// The local and private memory that each thread keeps from one work-group to the next.
#ifndef DEMICL_SCRATCH_H
#define DEMICL_SCRATCH_H

#include <stdint.h>

// Local memory is aligned to a page, and private memory to 256 bytes. Both give NULL if there is
// not that much. The content is not kept.
char *local_memory(uint64_t size);
char *private_memory(uint64_t size);
// Local memory with the shadows of a checked kernel, which take only the pages that are used.
char *shadowed_memory(void);
// Gives back what is too much to keep.
void trim_scratch(void);

// Where the frames of the kernel that this thread runs begin.
extern _Thread_local const void *kernel_stack_top;
// For to_global and its like. `space` is of enum space.
void *cast_to_space(void *address, uint64_t space);

#endif
