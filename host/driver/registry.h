// What the driver keeps about pocl's objects, by their handles. Any thread may use it.
#ifndef DEMICL_REGISTRY_H
#define DEMICL_REGISTRY_H

#include <pthread.h>
#include <stdint.h>

struct registry {
  pthread_mutex_t lock;
  void *tree;
  _Atomic unsigned count;
  _Atomic uint64_t removals;
};

#define EMPTY_REGISTRY                                                                             \
  { .lock = PTHREAD_MUTEX_INITIALIZER }

// The handle must not be there yet.
void enter(struct registry *registry, const void *handle, void *value);
void unregister(struct registry *registry, const void *handle);
// NULL if the handle is not there. An empty registry answers without a lock, and so does one that
// this thread has lately found the handle in.
void *look_up(struct registry *registry, const void *handle);

#endif
