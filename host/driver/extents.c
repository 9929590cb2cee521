// For a checked kernel: the object that each pointer among its arguments points into.
#include "hooks.h"
#include "kernel.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct block {
  uintptr_t start, end;
};

// Of shared virtual memory.
static void *blocks;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// Two that overlap count as equal.
static int compare(const void *first, const void *second) {
  const struct block *a = first, *b = second;
  return (a->start >= b->end) - (a->end <= b->start);
}

static struct block *find_block(uintptr_t address) {
  struct block **found = tfind(&(struct block){address, address + 1}, &blocks, compare);
  return found ? *found : NULL;
}

void *allocate_shared(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  void *start = pocl.api.clSVMAlloc(context, flags, size, alignment);
  if (start && pocl.checks) {
    struct block block = {(uintptr_t)start, (uintptr_t)start + size};
    pthread_mutex_lock(&lock);
    tsearch(keep(&block, sizeof block), &blocks, compare);
    pthread_mutex_unlock(&lock);
  }
  return start;
}

void release_shared(cl_context context, void *start) {
  if (pocl.checks) {
    pthread_mutex_lock(&lock);
    struct block *found = find_block((uintptr_t)start);
    if (found)
      tdelete(found, &blocks, compare);
    pthread_mutex_unlock(&lock);
    free(found);
  }
  pocl.api.clSVMFree(context, start);
}

static void find_shared_extent(uintptr_t address, uint64_t *extent) {
  pthread_mutex_lock(&lock);
  const struct block *found = find_block(address);
  extent[0] = found ? address - found->start : address ? UNKNOWN_SIZE / 2 : 0;
  extent[1] = found ? found->end - found->start : address ? UNKNOWN_SIZE : 0;
  pthread_mutex_unlock(&lock);
}

void find_extents(cl_kernel kernel, struct command *launch, uint64_t *extents) {
  const struct use *use = uses_of(launch);
  const struct argument_facts *facts = arguments_of(kernel->first.routine);
  for (cl_uint i = 0; i < kernel->argument_count; i++, extents += 2) {
    const struct memory *memory = kernel->arguments[i].memory ? use++->memory : NULL;
    extents[0] = 0;
    extents[1] = facts[i].kind == IMAGE ? sizeof(struct image_view)
                 : memory               ? memory->size
                                        : kernel->arguments[i].local_bytes;
    if (!memory && (facts[i].kind == GLOBAL_POINTER || facts[i].kind == CONSTANT_POINTER)) {
      uintptr_t address;
      memcpy(&address, kernel->block + facts[i].offset, sizeof address);
      find_shared_extent(address, extents);
    }
  }
}
