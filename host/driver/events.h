// Our queues and events: which commands wait for which, and what happens when one ends.
#ifndef DEMICL_EVENTS_H
#define DEMICL_EVENTS_H

#include "command.h"

struct _cl_command_queue {
  struct object object;
  // It answers queries, and runs the few kernels that are pocl's. NULL for run_now.
  cl_command_queue pocls;
  struct site site;
  unsigned threads;
  bool is_in_order, is_profiled;
  // That of a command that could not run, until a call that waits has reported it.
  _Atomic cl_int failure;
  // Ranks count its commands. All below the first have ended.
  _Atomic uint64_t least_open_rank, next_rank;

  // events.c: of the commands that have not ended.
  cl_event oldest, newest, barrier;
  unsigned unhurried;
};

struct link {
  struct link *next;
  cl_event waiter;
};

enum { QUEUED_AT, SUBMITTED_AT, STARTED_AT, ENDED_AT, MOMENTS };

struct _cl_event {
  struct object object;
  _Atomic cl_int status;
  cl_command_type type;
  // Both are NULL for one that only the driver sees, and the queue for a user event.
  cl_context context;
  cl_command_queue queue;
  uint64_t rank;
  cl_ulong times[MOMENTS];
  // callbacks.c
  struct callback *_Atomic callbacks;

  // events.c
  struct command *command;
  unsigned unmet;
  // What it inherits from one that it waited for.
  cl_int verdict;
  bool follows_all;
  cl_event earlier, later, next_ready;
  struct link *waiters;
  // One for each event that it may wait for at once.
  struct link links[];
};

// One with no command, which ends when it is told to. `context` may be NULL.
cl_event new_bare_event(cl_context context);
// Fails if it has ended already.
bool end_bare_event(cl_event event, cl_int status);

// Takes over the command. The events must be valid. Returns a reference to the command's event, if
// that is wanted.
cl_event add_command(cl_command_queue queue, struct command *command, cl_uint count,
                     const cl_event *awaited, bool wants_event);

// This thread runs commands meanwhile. The first returns the event's status.
cl_int await_event(cl_event event);
void await_queue(cl_command_queue queue);

cl_int release_event(cl_event event);
// queues.c
void destroy_queue(cl_command_queue queue);
// submit.c: gives its `failure`, and forgets it.
cl_int take_failure(cl_command_queue queue);

// callbacks.c: after its status has changed.
void start_callbacks(cl_event event);
void await_callbacks(void);

#endif
