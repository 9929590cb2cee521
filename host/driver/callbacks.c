// Events' callbacks run on a thread of their own, so that they may take the application's locks,
// and may wait.
#include "events.h"
#include "forks.h"
#include "hooks.h"
#include "launch/pool.h"
#include "launch/threads.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct callback {
  struct callback *next;
  cl_event event;
  cl_int status;
  event_notifier notify;
  void *data;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_work = PTHREAD_COND_INITIALIZER, has_none = PTHREAD_COND_INITIALIZER;
static struct callback *due, **end_of_due = &due;
static _Atomic unsigned unfinished;
static bool has_thread;
static _Thread_local bool is_that_thread;

static void run_callbacks(void *unused) {
  (void)unused;
  is_that_thread = true;
  pthread_mutex_lock(&lock);
  for (;;) {
    while (!due)
      pthread_cond_wait(&has_work, &lock);
    struct callback *callback = due;
    due = callback->next;
    end_of_due = due ? end_of_due : &due;
    pthread_mutex_unlock(&lock);
    callback->notify(callback->event, callback->status, callback->data);
    release_event(callback->event);
    free(callback);
    pthread_mutex_lock(&lock);
    if (!--unfinished)
      pthread_cond_broadcast(&has_none);
  }
}

// An event keeps them in the order in which they fall due.
void start_callbacks(cl_event event) {
  pthread_mutex_lock(&lock);
  cl_int status = event->status;
  for (struct callback *callback; (callback = event->callbacks) && status <= callback->status;) {
    event->callbacks = callback->next;
    callback->next = NULL;
    callback->status = status < 0 ? status : callback->status;
    *end_of_due = callback;
    end_of_due = &callback->next;
    unfinished++;
    pthread_cond_signal(&has_work);
  }
  pthread_mutex_unlock(&lock);
}

// Many programs take it that callbacks have run when a wait returns. That is not promised, and a
// callback may be waiting for this very thread, so there is a limit.
void await_callbacks(void) {
  enum { PATIENCE = 10000000, SECOND = 1000000000 };
  if (!unfinished || is_that_thread)
    return;
  struct timespec end;
  clock_gettime(CLOCK_MONOTONIC, &end);
  end.tv_sec += (end.tv_nsec + PATIENCE) / SECOND;
  end.tv_nsec = (end.tv_nsec + PATIENCE) % SECOND;
  pthread_mutex_lock(&lock);
  while (unfinished && pthread_cond_clockwait(&has_none, &lock, CLOCK_MONOTONIC, &end) == 0)
    continue;
  pthread_mutex_unlock(&lock);
}

static bool add_callback(struct callback callback) {
  pthread_mutex_lock(&lock);
  bool can_run = has_thread =
      has_thread || start_thread("demicl-callback", run_callbacks, NULL, NULL);
  if (can_run) {
    struct callback *before = NULL;
    for (callback.next = callback.event->callbacks;
         callback.next && callback.next->status >= callback.status;
         callback.next = callback.next->next)
      before = callback.next;
    callback.event->object.references++;
    if (before)
      before->next = keep(&callback, sizeof callback);
    else
      callback.event->callbacks = keep(&callback, sizeof callback);
  }
  pthread_mutex_unlock(&lock);
  return can_run;
}

cl_int set_event_callback(cl_event event, cl_int status, event_notifier notify, void *data) {
  if (!is_a(EVENT, event))
    return CL_INVALID_EVENT;
  if (!notify || status < CL_COMPLETE || status > CL_SUBMITTED)
    return CL_INVALID_VALUE;
  cl_int now = event->status;
  if (now <= status) {
    notify(event, now < 0 ? now : status, data);
    return CL_SUCCESS;
  }
  if (refuses_late_child() || !add_callback((struct callback){NULL, event, status, notify, data}))
    return CL_OUT_OF_RESOURCES;
  start_callbacks(event);
  hurry();
  return CL_SUCCESS;
}
