#include "threads.h"

#include "cpus.h"
#include "support/memory.h"

#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

struct start {
  const char *name;
  void (*run)(void *);
  void *argument;
  cpu_set_t cpus;
};

static void *begin(void *data) {
  struct start start = *(struct start *)data;
  free(data);
  fesetenv(FE_DFL_ENV);
  pthread_setname_np(pthread_self(), start.name);
  sched_setaffinity(0, sizeof start.cpus, &start.cpus);
  start.run(start.argument);
  return NULL;
}

bool start_thread(const char *name, void (*run)(void *), void *argument, const cpu_set_t *cpus) {
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF};
  sigset_t blocked, before;
  sigfillset(&blocked);
  for (size_t i = 0; i < COUNT(faults); i++)
    sigdelset(&blocked, faults[i]);
  struct start *start =
      keep(&(struct start){name, run, argument, cpus ? *cpus : allowed_cpus()}, sizeof *start);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  bool is_started = pthread_create(&(pthread_t){0}, &attributes, begin, start) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  if (!is_started)
    free(start);
  return is_started;
}

static _Thread_local struct {
  void *lowest;
  size_t size;
  bool is_known;
} stack;

bool is_on_stack(const void *address) {
  pthread_attr_t attributes;
  if (!stack.is_known && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &stack.lowest, &stack.size);
    pthread_attr_destroy(&attributes);
  }
  stack.is_known = true;
  return (uintptr_t)address - (uintptr_t)stack.lowest < stack.size;
}

size_t stack_left(void) {
  const char *here = __builtin_frame_address(0);
  return is_on_stack(here) ? (size_t)(here - (const char *)stack.lowest) : 0;
}

uint64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
