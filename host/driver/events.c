#include "events.h"

#include "forks.h"
#include "launch/pool.h"
#include "launch/threads.h"

#include <pthread.h>
#include <stdlib.h>

// Guards all that the headers give to this file.
static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;

// Events that wait for nothing more, first come first.
struct ready {
  cl_event first, last;
};

static cl_event new_event(struct _cl_event content, size_t links) {
  cl_event event = reserve(sizeof *event + links * sizeof(struct link));
  *event = content;
  return event;
}

cl_event new_bare_event(cl_context context) {
  if (context)
    pocl.api.clRetainContext(context);
  return new_event((struct _cl_event){.object = NEW_OBJECT(EVENT),
                                      .status = CL_SUBMITTED,
                                      .type = CL_COMMAND_USER,
                                      .context = context},
                   0);
}

cl_int release_event(cl_event event) {
  if (!is_a(EVENT, event))
    return CL_INVALID_EVENT;
  if (is_late_child || --event->object.references)
    return CL_SUCCESS;
  if (event->queue && !--event->queue->object.references)
    destroy_queue(event->queue);
  else if (!event->queue && event->context)
    pocl.api.clReleaseContext(event->context);
  free(event);
  return CL_SUCCESS;
}

static void stamp(cl_event event, unsigned moment) {
  if (event->queue && event->queue->is_profiled)
    event->times[moment] = nanoseconds();
}

static void set_status(cl_event event, cl_int status) {
  event->status = status;
  if (event->callbacks)
    start_callbacks(event);
}

static void wait_for(cl_event event, cl_event other, struct link *link) {
  if (other->status < CL_COMPLETE)
    event->verdict = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  if (other->status <= CL_COMPLETE)
    return;
  *link = (struct link){other->waiters, event};
  other->waiters = link;
  event->unmet++;
}

static void meet(cl_event event, bool has_failed, struct ready *ready) {
  if (has_failed)
    event->verdict = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  if (--event->unmet)
    return;
  event->next_ready = NULL;
  ready->last = *(ready->first ? &ready->last->next_ready : &ready->first) = event;
}

static void leave_queue(cl_event event, bool has_failed, struct ready *ready) {
  cl_command_queue queue = event->queue;
  *(event->earlier ? &event->earlier->later : &queue->oldest) = event->later;
  *(event->later ? &event->later->earlier : &queue->newest) = event->earlier;
  if (queue->barrier == event)
    queue->barrier = NULL;
  if (event->earlier)
    return;
  if (event->later && event->later->follows_all)
    meet(event->later, has_failed && queue->is_in_order, ready);
  queue->unhurried = event->later ? queue->unhurried : 0;
  queue->least_open_rank = event->later ? event->later->rank : queue->next_rank;
}

// It is called with the lock.
static void publish(cl_event event, cl_int status, struct ready *ready) {
  set_status(event, status);
  struct link *reversed = NULL;
  for (struct link *link = event->waiters, *next; link; reversed = link, link = next) {
    next = link->next;
    link->next = reversed;
  }
  for (; reversed; reversed = reversed->next)
    meet(reversed->waiter, status < 0, ready);
  if (event->queue)
    leave_queue(event, status < 0, ready);
}

// All is let go of before a thread that waits can go on, so that the application's own release of
// an object is the last.
static void end_command(cl_event event, cl_int status, struct ready *ready) {
  cl_command_queue queue = event->queue;
  free_command(event->command);
  stamp(event, ENDED_AT);
  if (status < 0 && !event->verdict)
    queue->failure = status;
  pthread_mutex_lock(&lock);
  publish(event, status, ready);
  bool is_unseen = !--event->object.references, is_last = is_unseen && !--queue->object.references;
  pthread_mutex_unlock(&lock);
  check_wishes();
  if (is_unseen)
    free(event);
  if (is_last)
    destroy_queue(queue);
}

static void start_job(struct job *job) {
  cl_event event = ((struct command *)job)->event;
  stamp(event, STARTED_AT);
  set_status(event, CL_RUNNING);
}

static void advance(struct ready *ready);

// NOLINTNEXTLINE(misc-no-recursion): only by way of another job.
static void end_job(struct job *job) {
  struct command *command = (struct command *)job;
  struct ready ready = {0};
  if (command->kind->account)
    command->kind->account(command);
  end_command(command->event, command->failure, &ready);
  advance(&ready);
}

// Returns whether the command has more to wait for.
static bool plan(cl_event event) {
  struct command *command = event->command;
  for (cl_event other; command->kind->plan && (other = command->kind->plan(command));) {
    pthread_mutex_lock(&lock);
    wait_for(event, other, event->links);
    bool waits = event->unmet;
    pthread_mutex_unlock(&lock);
    if (waits)
      return true;
  }
  return false;
}

static void run_instantly(struct command *command) {
  struct job *job = &command->job;
  if (command->kind->account)
    job->began = nanoseconds();
  job->run(job, 0, job->units);
  if (command->kind->account) {
    job->ended = nanoseconds();
    command->kind->account(command);
  }
}

static void advance(struct ready *ready) {
  for (cl_event event; (event = ready->first);) {
    ready->first = event->next_ready;
    struct command *command = event->command;
    struct job *job = &command->job;
    if (!event->verdict && plan(event))
      continue;
    cl_int status = event->verdict ? event->verdict : command->failure;
    stamp(event, SUBMITTED_AT);
    if (!status && job->units && !command->is_instant) {
      job->start = start_job;
      job->end = end_job;
      set_status(event, CL_SUBMITTED);
      post_job(job);
      continue;
    }
    stamp(event, STARTED_AT);
    if (!status && job->units)
      run_instantly(command);
    end_command(event, status, ready);
  }
}

bool end_bare_event(cl_event event, cl_int status) {
  struct ready ready = {0};
  pthread_mutex_lock(&lock);
  bool is_open = event->status > CL_COMPLETE;
  if (is_open)
    publish(event, status, &ready);
  pthread_mutex_unlock(&lock);
  check_wishes();
  advance(&ready);
  hurry();
  return is_open;
}

// It is called with the lock.
static void join_queue(cl_command_queue queue, cl_event event) {
  event->command->job.rank = event->rank = queue->next_rank++;
  event->earlier = queue->newest;
  queue->newest = *(queue->newest ? &queue->newest->later : &queue->oldest) = event;
  event->unmet += event->follows_all && event->earlier;
  if (queue->barrier)
    wait_for(event, queue->barrier, event->links);
  if (event->type == CL_COMMAND_BARRIER && !queue->is_in_order)
    queue->barrier = event;
}

cl_event add_command(cl_command_queue queue, struct command *command, cl_uint count,
                     const cl_event *awaited, bool wants_event) {
  // So many short commands in a row are together worth a worker.
  enum { BATCH = 64 };
  bool is_fence = command->type == CL_COMMAND_MARKER || command->type == CL_COMMAND_BARRIER;
  cl_event event = command->event =
      new_event((struct _cl_event){.object = {&our_table, EVENT, 1 + wants_event},
                                   .status = CL_QUEUED,
                                   .type = command->type,
                                   .context = queue->site.context,
                                   .queue = queue,
                                   .command = command,
                                   .follows_all = queue->is_in_order || (is_fence && !count)},
                (size_t)count + 1);
  queue->object.references++;
  stamp(event, QUEUED_AT);
  command->job.owner = queue;
  command->job.most_threads = queue->threads;
  if (command->kind->foresee)
    command->kind->foresee(command);
  pthread_mutex_lock(&lock);
  join_queue(queue, event);
  for (cl_uint i = 0; i < count; i++)
    wait_for(event, awaited[i], &event->links[i + 1]);
  bool is_ready = !event->unmet, fills_batch = ++queue->unhurried % BATCH == 0;
  pthread_mutex_unlock(&lock);
  if (is_ready)
    advance(&(struct ready){event, event});
  if (fills_batch)
    hurry();
  // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): if it is wanted, it has a second reference.
  return wants_event ? event : NULL;
}

static void await(struct wish wish) {
  if (!wish.is_met(&wish))
    work_until(&wish);
  // The thread that met the wish may still be letting go of things.
  pthread_mutex_lock(&lock);
  pthread_mutex_unlock(&lock);
  await_callbacks();
}

static bool has_ended(const struct wish *wish) {
  return ((const struct _cl_event *)wish->subject)->status <= CL_COMPLETE;
}

cl_int await_event(cl_event event) {
  await((struct wish){has_ended, event, event->queue, event->follows_all ? 0 : event->rank,
                      event->rank});
  return event->status;
}

static bool has_drained(const struct wish *wish) {
  return ((const struct _cl_command_queue *)wish->owner)->least_open_rank > wish->last_rank;
}

void await_queue(cl_command_queue queue) {
  uint64_t next = queue->next_rank;
  if (next)
    await((struct wish){has_drained, NULL, queue, 0, next - 1});
}
