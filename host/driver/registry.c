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
    registry->removals++;
  }
  pthread_mutex_unlock(&registry->lock);
  free(entry);
}

// A call asks about the same few handles many times. An answer holds until something is removed.
void *look_up(struct registry *registry, const void *handle) {
  enum { RECENT = 8 };
  static _Thread_local struct recent {
    unsigned count;
    struct answer {
      const void *handle, *registry;
      uint64_t removals;
      void *value;
    } answers[RECENT];
  } own;
  if (!registry->count)
    return NULL;
  struct recent *recent = &own;
  const uint64_t removals = registry->removals;
  for (const struct answer *each = recent->answers; each < recent->answers + RECENT; each++)
    if (each->handle == handle && each->registry == registry && each->removals == removals)
      return each->value;
  pthread_mutex_lock(&registry->lock);
  const struct record *entry = find(registry, handle);
  void *value = entry ? entry->value : NULL;
  pthread_mutex_unlock(&registry->lock);
  if (value)
    recent->answers[recent->count++ % RECENT] = (struct answer){handle, registry, removals, value};
  return value;
}
