#include "registry.h"

#include "support/memory.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>

struct record {
  uintptr_t handle;
  void *value;
};

static int compare(const void *first, const void *second) {
  uintptr_t a = ((const struct record *)first)->handle, b = ((const struct record *)second)->handle;
  return (a > b) - (a < b);
}

static struct record *find(const struct registry *registry, const void *handle) {
  struct record **found =
      tfind(&(struct record){(uintptr_t)handle, NULL}, &registry->tree, compare);
  return found ? *found : NULL;
}

void enter(struct registry *registry, const void *handle, void *value) {
  struct record entry = {(uintptr_t)handle, value};
  pthread_mutex_lock(&registry->lock);
  tsearch(keep(&entry, sizeof entry), &registry->tree, compare);
  registry->count++;
  pthread_mutex_unlock(&registry->lock);
}

void unregister(struct registry *registry, const void *handle) {
  pthread_mutex_lock(&registry->lock);
  struct record *entry = find(registry, handle);
  if (entry) {
    tdelete(entry, &registry->tree, compare);
    registry->count--;
  }
  pthread_mutex_unlock(&registry->lock);
  free(entry);
}

void *look_up(struct registry *registry, const void *handle) {
  if (!registry->count)
    return NULL;
  pthread_mutex_lock(&registry->lock);
  const struct record *entry = find(registry, handle);
  void *value = entry ? entry->value : NULL;
  pthread_mutex_unlock(&registry->lock);
  return value;
}
