// The memory under buffers and images. Applications make and release large ones all the time, and
// fresh pages cost more to clear than most kernels take to fill them. So a large block is kept for
// a moment after its release.
#ifndef DEMICL_STORAGE_H
#define DEMICL_STORAGE_H

#include <stddef.h>

// All zeros for none.
struct storage {
  void *block;
  char *start;
  size_t capacity;
};

// Its start is NULL if there is no memory.
struct storage allocate_storage(size_t size);
void release_storage(struct storage storage);

#endif
