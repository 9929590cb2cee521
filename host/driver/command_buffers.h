// cl_khr_command_buffer. A buffer is ours if all its queues are for our devices.
#ifndef DEMICL_COMMAND_BUFFERS_H
#define DEMICL_COMMAND_BUFFERS_H

#include "command.h"

#include <pthread.h>

// The headers' types and numbers change with the extension's version, so these are our own.
#ifdef POCL_HAS_COMMAND_PROPERTIES
#define WITH_PROPERTIES(parameter) parameter,
#else
#define WITH_PROPERTIES(parameter)
#endif
enum { INVALID_BUFFER = -1138, INVALID_POINTS = -1139, INCOMPATIBLE_QUEUE = -1140 };
enum { INVALID_STEP = -1141 };
enum { SIMULTANEOUS_USE = 1, MUTABLE = 2 };

// A recorded command. Its address is the handle of a mutable one.
struct step {
  // It tells ours from those of pocl.
  const cl_icd_dispatch *table;
  struct command_buffer *list;
  cl_uint queue;
  struct command *command;
  // Of a launch: the kernel, and its properties with their 0, or none.
  cl_kernel kernel;
  struct bytes properties;
};

struct command_buffer {
  struct object object;
  cl_uint queue_count;
  cl_command_queue *queues;
  struct bytes properties;
  cl_bitfield flags;

  // Guards what follows.
  pthread_mutex_t lock;
  bool is_final;
  cl_uint step_count;
  struct step **steps;
  // Of its last run, or NULL.
  cl_event last;
};

// Replaces a NULL queue with the buffer's only one.
cl_int check_recording(struct command_buffer *list, cl_command_queue *queue, cl_uint count,
                       const cl_uint *awaited);
// Takes over the command. `point` and `step` may be NULL.
cl_int record(struct command_buffer *list, cl_command_queue queue, struct command *command,
              cl_uint *point, struct step **step);
// Of any buffer, ours or not, that has one queue.
cl_command_queue first_queue_of(struct command_buffer *list);
// A copy of a list of pairs that ends with 0, which outlasts the arena.
struct bytes keep_properties(const cl_properties *properties);

#endif
