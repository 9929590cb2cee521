#include "items.h"

#include <ucontext.h>

struct fiber {
  ucontext_t context;
  bool has_ended;
};

static _Thread_local struct {
  entry_point *entry;
  const char *arguments;
  const struct group *group;
  struct fiber *fiber;
  ucontext_t *scheduler;
} running;

const struct group *current_group(void) { return running.group; }

void wait_at_barrier(void) { swapcontext(&running.fiber->context, running.scheduler); }

uint64_t fiber_bytes(const struct machine_code *code) {
  enum { HOST_FRAMES = 64 << 10 };
  return (code->facts.stack_bytes / HOST_FRAMES + 2) * HOST_FRAMES;
}

static void run_fiber(void) {
  running.entry(running.arguments, running.group);
  running.fiber->has_ended = true;
}

static void start_fiber(struct fiber *fiber, uint64_t size) {
  fiber->has_ended = false;
  getcontext(&fiber->context);
  fiber->context.uc_stack = (stack_t){.ss_sp = fiber + 1, .ss_size = size - sizeof *fiber};
  fiber->context.uc_link = running.scheduler;
  makecontext(&fiber->context, run_fiber, 0);
}

static void choose_item(struct group *group, uint64_t number) {
  for (unsigned i = 0; i < DIMENSIONS; i++) {
    group->item[i] = number % group->size[i];
    number /= group->size[i];
  }
}

// Returns whether any work-item waits at a barrier.
static bool sweep(struct group *group, uint64_t items, uint64_t size) {
  bool has_waiting = false;
  for (uint64_t i = 0; i < items; i++) {
    running.fiber = (struct fiber *)(group->room + i * size);
    choose_item(group, i);
    if (!running.fiber->has_ended)
      swapcontext(running.scheduler, &running.fiber->context);
    has_waiting |= !running.fiber->has_ended;
  }
  return has_waiting;
}

void run_items(const struct machine_code *code, bool has_barriers, const char *arguments,
               struct group *group) {
  ucontext_t scheduler;
  running.entry = code->entry;
  running.arguments = arguments;
  running.group = group;
  running.scheduler = &scheduler;
  uint64_t items = group->size[0] * group->size[1] * group->size[2], size = fiber_bytes(code);
  for (uint64_t i = 0; i < items; i++) {
    choose_item(group, i);
    if (has_barriers)
      start_fiber((struct fiber *)(group->room + i * size), size);
    else
      code->entry(arguments, group);
  }
  while (has_barriers && sweep(group, items, size))
    continue;
  running.scheduler = NULL;
}
