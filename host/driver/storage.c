#include "storage.h"

#include "launch/threads.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// The C library reuses smaller blocks well by itself.
enum { LEAST_KEPT = 128 << 10, MOST_SPARES = 32 };
// How far the spares may take the process beyond the most that its live blocks have needed.
enum { SURPLUS = 64 << 20 };
enum { SWEEP_MICROSECONDS = 500000 };

static struct {
  pthread_mutex_t lock;
  // The oldest are first.
  struct storage items[MOST_SPARES];
  size_t count, bytes;
  // How many of them were there at the last sweep.
  size_t stale;
  bool has_sweeper;
} spares = {.lock = PTHREAD_MUTEX_INITIALIZER};

static struct storage take_spare(size_t index) {
  struct storage taken = spares.items[index];
  spares.count--;
  for (size_t i = index; i < spares.count; i++)
    spares.items[i] = spares.items[i + 1];
  spares.bytes -= taken.capacity;
  spares.stale -= index < spares.stale;
  return taken;
}

static void sweep(void *unused) {
  (void)unused;
  for (bool goes_on = true; goes_on;) {
    usleep(SWEEP_MICROSECONDS);
    pthread_mutex_lock(&spares.lock);
    while (spares.stale)
      free(take_spare(0).block);
    spares.stale = spares.count;
    goes_on = spares.has_sweeper = spares.count;
    pthread_mutex_unlock(&spares.lock);
  }
}

// The newest that fits is the likeliest to be in the cache. If none does, old ones make way.
static struct storage reuse(size_t size) {
  struct storage found = {0};
  pthread_mutex_lock(&spares.lock);
  for (size_t i = spares.count; i-- && !found.block;)
    if (spares.items[i].capacity >= size && spares.items[i].capacity - size <= size / 8)
      found = take_spare(i);
  size_t most = spares.bytes > size + SURPLUS ? spares.bytes - size : SURPLUS;
  while (!found.block && spares.count && spares.bytes > most)
    free(take_spare(0).block);
  pthread_mutex_unlock(&spares.lock);
  return found;
}

// Large blocks get huge pages. Each starts at another offset, or else equal indices into several
// would compete for the same lines of the cache.
static struct storage allocate_fresh(size_t size) {
  enum { ALIGNMENT = 128, HUGE_PAGE = 2 << 20, STAGGER = 4096 + 5 * ALIGNMENT, STAGGERS = 32 };
  static _Atomic unsigned serial;
  bool is_large = size >= 2 * (size_t)HUGE_PAGE;
  size_t offset = is_large ? (size_t)(serial++ % STAGGERS) * STAGGER : 0;
  size = (size + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
  void *block;
  if (posix_memalign(&block, is_large ? HUGE_PAGE : ALIGNMENT, offset + size) != 0)
    return (struct storage){0};
  if (is_large)
    madvise(block, offset + size, MADV_HUGEPAGE);
  return (struct storage){block, (char *)block + offset, size};
}

struct storage allocate_storage(size_t size) {
  struct storage storage = size >= LEAST_KEPT ? reuse(size) : (struct storage){0};
  return storage.block ? storage : allocate_fresh(size);
}

void release_storage(struct storage storage) {
  if (storage.capacity >= LEAST_KEPT) {
    pthread_mutex_lock(&spares.lock);
    spares.has_sweeper = spares.has_sweeper || start_thread("demicl-sweeper", sweep, NULL, NULL);
    if (spares.has_sweeper) {
      struct storage oldest = spares.count == MOST_SPARES ? take_spare(0) : (struct storage){0};
      spares.items[spares.count++] = storage;
      spares.bytes += storage.capacity;
      storage = oldest;
    }
    pthread_mutex_unlock(&spares.lock);
  }
  free(storage.block);
}
