// Commands run in the order of their recording, which honours any sync points.
#include "command_buffers.h"

#include "commands.h"
#include "events.h"
#include "hooks.h"
#include "reply.h"

#include <stdlib.h>
#include <string.h>

enum { FLAGS = 0x1293, QUEUES, QUEUE_COUNT, REFERENCE_COUNT, STATE, PROPERTIES, CONTEXT };
enum { RECORDING, EXECUTABLE, PENDING };
enum { COMMAND_TYPE = 0x12A8 };

struct bytes keep_properties(const cl_properties *properties) {
  size_t count = 0;
  while (properties && properties[count])
    count += 2;
  size_t size = properties ? (count + 1) * sizeof *properties : 0;
  return (struct bytes){keep(properties, size), size};
}

static bool are_ours(cl_uint count, const cl_command_queue *queues) {
  for (cl_uint i = 0; queues && i < count; i++)
    if (!queues[i] || !is_our_device(site_of(queues[i]).device))
      return false;
  return count && queues;
}

static cl_int take_properties(struct command_buffer *list, const cl_properties *properties) {
  enum { ASSERTS = 0x12B7, KNOWN_FLAGS = 7 };
  bool has_flags = false;
  for (; properties && *properties; properties += 2) {
    if (*properties == ASSERTS)
      continue;
    if (*properties != FLAGS || has_flags || properties[1] & ~(cl_properties)KNOWN_FLAGS)
      return CL_INVALID_VALUE;
    has_flags = true;
    list->flags = properties[1];
  }
  return CL_SUCCESS;
}

struct command_buffer *create_command_buffer(cl_uint count, const cl_command_queue *queues,
                                             const cl_properties *properties, cl_int *status) {
  for (cl_uint i = 0; queues && i < count; i++) {
    if (!queues[i])
      return with_status(NULL, CL_INVALID_COMMAND_QUEUE, status);
    if (site_of(queues[i]).context != site_of(*queues).context)
      return with_status(NULL, CL_INVALID_CONTEXT, status);
  }
  if (!queues || !are_ours(count, queues))
    return POCLS(create_command_buffer, "clCreateCommandBufferKHR")(count, queues, properties,
                                                                    status);
  struct command_buffer list = {.object = NEW_OBJECT(COMMAND_BUFFER),
                                .queue_count = count,
                                .lock = PTHREAD_MUTEX_INITIALIZER};
  cl_int problem = take_properties(&list, properties);
  if (problem)
    return with_status(NULL, problem, status);
  list.properties = keep_properties(properties);
  list.queues = keep(queues, count * sizeof *queues);
  for (cl_uint i = 0; i < count; i++)
    table_of(queues[i])->clRetainCommandQueue(queues[i]);
  return with_status(keep(&list, sizeof list), CL_SUCCESS, status);
}

cl_int retain_command_buffer(struct command_buffer *list) {
  if (!is_a(COMMAND_BUFFER, list))
    return POCLS(retain_command_buffer, "clRetainCommandBufferKHR")(list);
  list->object.references++;
  return CL_SUCCESS;
}

static void replace_event(cl_event *place, cl_event event) {
  if (*place)
    table_of(*place)->clReleaseEvent(*place);
  *place = event;
}

cl_int release_command_buffer(struct command_buffer *list) {
  if (!is_a(COMMAND_BUFFER, list))
    return POCLS(release_command_buffer, "clReleaseCommandBufferKHR")(list);
  if (is_late_child || --list->object.references)
    return CL_SUCCESS;
  for (cl_uint i = 0; i < list->step_count; i++) {
    struct step *step = list->steps[i];
    free_command(step->command);
    if (step->kernel)
      release_kernel(step->kernel);
    free((void *)step->properties.data);
    free(step);
  }
  replace_event(&list->last, NULL);
  for (cl_uint i = 0; i < list->queue_count; i++)
    table_of(list->queues[i])->clReleaseCommandQueue(list->queues[i]);
  free(list->steps);
  free(list->queues);
  free((void *)list->properties.data);
  free(list);
  return CL_SUCCESS;
}

static cl_uint index_of_queue(const struct command_buffer *list, cl_command_queue queue) {
  cl_uint index = 0;
  while (index < list->queue_count && list->queues[index] != queue)
    index++;
  return index;
}

cl_int check_recording(struct command_buffer *list, cl_command_queue *queue, cl_uint count,
                       const cl_uint *awaited) {
  *queue = !*queue && list->queue_count == 1 ? *list->queues : *queue;
  if (index_of_queue(list, *queue) == list->queue_count)
    return CL_INVALID_COMMAND_QUEUE;
  if (refuses_late_child())
    return CL_OUT_OF_RESOURCES;
  pthread_mutex_lock(&list->lock);
  cl_int status = list->is_final ? CL_INVALID_OPERATION : !count != !awaited ? INVALID_POINTS : 0;
  for (cl_uint i = 0; !status && i < count; i++)
    status = awaited[i] && awaited[i] <= list->step_count ? CL_SUCCESS : INVALID_POINTS;
  pthread_mutex_unlock(&list->lock);
  return status;
}

cl_int record(struct command_buffer *list, cl_command_queue queue, struct command *command,
              cl_uint *point, struct step **place) {
  cl_int status = command->failure;
  if (status) {
    free_command(command);
    return status;
  }
  struct step *step = keep(&(struct step){.table = &our_table,
                                          .list = list,
                                          .queue = index_of_queue(list, queue),
                                          .command = command},
                           sizeof *step);
  pthread_mutex_lock(&list->lock);
  cl_uint count = list->step_count++;
  if (!(count & (count - 1))) {
    struct step **old = list->steps;
    list->steps = reserve((2 * (size_t)count + 1) * sizeof *old);
    for (cl_uint i = 0; i < count; i++)
      list->steps[i] = old[i];
    free(old);
  }
  list->steps[count] = step;
  pthread_mutex_unlock(&list->lock);
  if (point)
    *point = count + 1;
  if (place)
    *place = step;
  return CL_SUCCESS;
}

cl_int finalise_command_buffer(struct command_buffer *list) {
  if (!is_a(COMMAND_BUFFER, list))
    return POCLS(finalise_command_buffer, "clFinalizeCommandBufferKHR")(list);
  pthread_mutex_lock(&list->lock);
  bool was_final = list->is_final;
  list->is_final = true;
  pthread_mutex_unlock(&list->lock);
  return was_final ? CL_INVALID_OPERATION : CL_SUCCESS;
}

static cl_uint state_of(const struct command_buffer *list) {
  cl_int status = CL_COMPLETE;
  if (list->last)
    table_of(list->last)
        ->clGetEventInfo(list->last, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                         NULL);
  return !list->is_final ? RECORDING : status > CL_COMPLETE ? PENDING : EXECUTABLE;
}

static cl_int check_queues(const struct command_buffer *list, cl_uint count,
                           const cl_command_queue *queues) {
  if (!count != !queues || (count && count != list->queue_count))
    return CL_INVALID_VALUE;
  for (cl_uint i = 0; i < count; i++) {
    if (!queues[i])
      return CL_INVALID_COMMAND_QUEUE;
    if (site_of(queues[i]).context != site_of(*list->queues).context)
      return CL_INVALID_CONTEXT;
  }
  return !count || are_ours(count, queues) ? CL_SUCCESS : INCOMPATIBLE_QUEUE;
}

// The run's last command, whose event stands for all of it, and so takes the first one's times.
struct closing {
  struct command command;
  cl_event opening;
};

static void take_times(struct command *command) {
  cl_event opening = ((struct closing *)command)->opening;
  if (command->event)
    memcpy(command->event->times, opening->times, ENDED_AT * sizeof *opening->times);
  release_event(opening);
}

// `opening` is NULL for the first command.
static struct command *bound_run(struct site site, cl_event opening) {
  static const struct command_kind kind = {.release = take_times};
  if (!is_a(EVENT, opening))
    return do_nothing(site);
  struct closing *closing = new_command(&kind, sizeof *closing, sizeof *closing, 0);
  retain_event(closing->opening = opening);
  return &closing->command;
}

// A command that does nothing begins the run, and another ends it.
static cl_int run_steps(struct command_buffer *list, const cl_command_queue *queues, cl_uint count,
                        const cl_event *awaited) {
  cl_event first = NULL, last = NULL;
  cl_int status = CL_SUCCESS;
  for (cl_uint i = 0; i < list->step_count + 2 && !status; i++) {
    const struct step *step = i && i <= list->step_count ? list->steps[i - 1] : NULL;
    struct command *command = step ? copy_command(step->command)
                                   : with_type(bound_run(site_of(*queues), first), COMMAND_TYPE);
    // A barrier holds for the buffer's commands, and not for the queue's others.
    command->type = command->type == CL_COMMAND_BARRIER ? COMMAND_TYPE : command->type;
    cl_event event = NULL;
    status = submit(queues[step ? step->queue : 0], command, false, i ? 1 : count,
                    i ? &last : awaited, &event);
    replace_event(&last, event);
    if (!i && event)
      table_of(event)->clRetainEvent(first = event);
  }
  replace_event(&first, NULL);
  if (!status)
    replace_event(&list->last, last);
  return status;
}

cl_int enqueue_command_buffer(cl_uint queue_count, cl_command_queue *queues,
                              struct command_buffer *list, cl_uint count, const cl_event *awaited,
                              cl_event *event) {
  if (!is_a(COMMAND_BUFFER, list))
    return queue_count && queues && is_a(QUEUE, *queues)
               ? (list ? CL_INVALID_CONTEXT : INVALID_BUFFER)
               : POCLS(enqueue_command_buffer, "clEnqueueCommandBufferKHR")(
                     queue_count, queues, list, count, awaited, event);
  cl_int status =
      refuses_late_child() ? CL_OUT_OF_RESOURCES : check_queues(list, queue_count, queues);
  if (status)
    return status;
  pthread_mutex_lock(&list->lock);
  bool can_run = list->flags & SIMULTANEOUS_USE ? list->is_final : state_of(list) == EXECUTABLE;
  status = can_run ? run_steps(list, queues ? queues : list->queues, count, awaited)
                   : CL_INVALID_OPERATION;
  if (!status && event && list->last)
    table_of(list->last)->clRetainEvent(*event = list->last);
  pthread_mutex_unlock(&list->lock);
  return status;
}

struct command_buffer *remap_command_buffer(struct command_buffer *list, cl_bool is_automatic,
                                            cl_uint count, const cl_command_queue *queues,
                                            cl_uint step_count, struct step *const *steps,
                                            struct step **new_steps, cl_int *status) {
  if (!is_a(COMMAND_BUFFER, list))
    return POCLS(remap_command_buffer, "clRemapCommandBufferKHR")(
        list, is_automatic, count, queues, step_count, steps, new_steps, status);
  if (!are_ours(count, queues) || (!is_automatic && count != list->queue_count) ||
      !step_count != !steps || !step_count != !new_steps)
    return with_status(NULL, CL_INVALID_VALUE, status);
  const cl_properties *properties =
      list->properties.size ? (const void *)list->properties.data : NULL;
  struct command_buffer *copy = create_command_buffer(count, queues, properties, status);
  pthread_mutex_lock(&list->lock);
  for (cl_uint i = 0; copy && i < list->step_count; i++) {
    const struct step *old = list->steps[i];
    struct step *step = NULL;
    record(copy, queues[old->queue % count], copy_command(old->command), NULL, &step);
    if (step && old->kernel) {
      retain_kernel(step->kernel = old->kernel);
      step->properties =
          (struct bytes){keep(old->properties.data, old->properties.size), old->properties.size};
    }
    for (cl_uint k = 0; k < step_count; k++)
      new_steps[k] = steps[k] == old ? step : new_steps[k];
  }
  if (copy)
    copy->is_final = list->is_final;
  pthread_mutex_unlock(&list->lock);
  return copy;
}

cl_int get_command_buffer_info(struct command_buffer *list, cl_uint what, size_t capacity,
                               void *value, size_t *size) {
  struct reply reply = {capacity, value, size};
  if (!is_a(COMMAND_BUFFER, list))
    return POCLS(get_command_buffer_info, "clGetCommandBufferInfoKHR")(list, what, capacity, value,
                                                                       size);
  pthread_mutex_lock(&list->lock);
  cl_uint state = state_of(list);
  pthread_mutex_unlock(&list->lock);
  switch (what) {
  case QUEUES:
    return answer(reply, list->queues, list->queue_count * sizeof *list->queues);
  case QUEUE_COUNT:
    return ANSWER(reply, cl_uint, list->queue_count);
  case REFERENCE_COUNT:
    return ANSWER(reply, cl_uint, list->object.references);
  case STATE:
    return ANSWER(reply, cl_uint, state);
  case PROPERTIES:
    return answer(reply, list->properties.data, list->properties.size);
  case CONTEXT:
    return ANSWER(reply, cl_context, site_of(*list->queues).context);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_command_queue first_queue_of(struct command_buffer *list) {
  cl_command_queue queue = NULL;
  get_command_buffer_info(list, QUEUES, sizeof queue, &queue, NULL);
  return queue;
}
