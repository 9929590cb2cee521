#include "scratch.h"

#include "compiler/facts.h"
#include "threads.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

// Kernels that step a little outside their local arrays are common, and run on other devices.
enum { MARGIN = 64 << 10, MOST_KEPT = 256 << 20 };

struct area {
  char *start;
  uint64_t size;
};

static _Thread_local struct area local, private;
_Thread_local const void *kernel_stack_top;
static pthread_key_t key;

static void release(struct area *area) {
  if (area->start)
    munmap(area->start - MARGIN, area->size + 2 * (uint64_t)MARGIN);
  *area = (struct area){0};
}

static void release_both(void *unused) {
  (void)unused;
  release(&local);
  release(&private);
}

static void make_key(void) { pthread_key_create(&key, release_both); }

static char *provide(struct area *area, uint64_t size) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (area->start && size <= area->size)
    return area->start;
  pthread_once(&once, make_key);
  pthread_setspecific(key, area);
  release(area);
  size += size / 4 + MARGIN;
  char *mapped = mmap(NULL, size + 2 * (uint64_t)MARGIN, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped != MAP_FAILED)
    *area = (struct area){mapped + MARGIN, size};
  return area->start;
}

// A vector whose inactive lanes lie on a page that was never touched takes hundreds of cycles.
char *local_memory(uint64_t size) {
  enum { PAGE = 4096 };
  uint64_t before = local.size;
  if (provide(&local, size) && local.size != before)
    memset(local.start - PAGE, 0, local.size + 2 * (uint64_t)PAGE);
  return local.start;
}

char *shadowed_memory(void) { return provide(&local, (uint64_t)(NOTES + 1) * SHADOW_DISTANCE); }

// A CPU takes a load to depend on an earlier store to the same place in another page.
char *private_memory(uint64_t size) {
  enum { OFFSET = 2048 + 256 };
  return provide(&private, size + OFFSET) ? private.start + OFFSET : NULL;
}

void trim_scratch(void) {
  if (private.size > MOST_KEPT)
    release(&private);
}

static bool is_in(const struct area *area, const void *address) {
  return (uintptr_t)address - (uintptr_t)area->start < area->size;
}

void *cast_to_space(void *address, uint64_t space) {
  // The rest of the stack may hold a buffer of the thread's own, if that thread waits for the
  // kernel.
  bool is_in_frames = (uintptr_t)address - (uintptr_t)__builtin_frame_address(0) <
                      (uintptr_t)kernel_stack_top - (uintptr_t)__builtin_frame_address(0);
  enum space actual = is_in(&local, address) ? LOCAL_SPACE
                      : is_in(&private, address) || (is_in_frames && is_on_stack(address))
                          ? PRIVATE_SPACE
                          : GLOBAL_SPACE;
  return actual == space ? address : NULL;
}
