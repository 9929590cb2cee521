#include "forks.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

bool is_late_child, has_lost_pocls_threads;
static atomic_bool has_context;

static void enter_child(void) {
  is_late_child = has_context;
  has_lost_pocls_threads = true;
}

void watch_for_forks(void) { pthread_atfork(NULL, NULL, enter_child); }

void note_first_context(void) { has_context = true; }

bool refuses_late_child(void) {
  static atomic_flag has_told = ATOMIC_FLAG_INIT;
  if (is_late_child && !atomic_flag_test_and_set(&has_told))
    fputs(
        "demicl: this process was forked after its parent made an OpenCL context, so it cannot use "
        "the device. Fork before the first context, or start a new program.\n",
        stderr);
  return is_late_child;
}
