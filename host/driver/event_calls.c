// What an application can do with our events.
#include "contexts.h"
#include "events.h"
#include "forks.h"
#include "hooks.h"
#include "launch/pool.h"
#include "reply.h"

cl_event create_user_event(cl_context context, cl_int *status) {
  if (!has_only_our_devices(context))
    return pocl.api.clCreateUserEvent(context, status);
  return with_status(new_bare_event(context), CL_SUCCESS, status);
}

cl_int set_user_event_status(cl_event event, cl_int status) {
  if (!is_a(EVENT, event) || event->queue)
    return CL_INVALID_EVENT;
  if (status > CL_COMPLETE)
    return CL_INVALID_VALUE;
  if (refuses_late_child())
    return CL_OUT_OF_RESOURCES;
  // A thread that waits for it may release it at once.
  retain_event(event);
  bool was_open = end_bare_event(event, status);
  release_event(event);
  return was_open ? CL_SUCCESS : CL_INVALID_OPERATION;
}

cl_int retain_event(cl_event event) {
  if (!is_a(EVENT, event))
    return CL_INVALID_EVENT;
  event->object.references++;
  return CL_SUCCESS;
}

cl_int check_events(cl_context context, cl_uint count, const cl_event *events, cl_int invalid) {
  if (!count != !events)
    return invalid;
  for (cl_uint i = 0; i < count; i++) {
    if (!is_a(EVENT, events[i]))
      return invalid;
    if (events[i]->context != context)
      return CL_INVALID_CONTEXT;
  }
  return CL_SUCCESS;
}

cl_int wait_for_events(cl_uint count, const cl_event *events) {
  if (!count || !events)
    return CL_INVALID_VALUE;
  cl_int status = is_a(EVENT, *events)
                      ? check_events((*events)->context, count, events, CL_INVALID_EVENT)
                      : CL_INVALID_EVENT;
  if (status || refuses_late_child())
    return status ? status : CL_OUT_OF_RESOURCES;
  if (count > 1)
    hurry();
  for (cl_uint i = 0; i < count; i++) {
    if (await_event(events[i]) < 0)
      status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  }
  return status;
}

cl_int get_event_info(cl_event event, cl_event_info what, size_t capacity, void *value,
                      size_t *size) {
  struct reply reply = {capacity, value, size};
  if (!is_a(EVENT, event))
    return CL_INVALID_EVENT;
  switch (what) {
  case CL_EVENT_COMMAND_QUEUE:
    return ANSWER(reply, cl_command_queue, event->queue);
  case CL_EVENT_CONTEXT:
    return ANSWER(reply, cl_context, event->context);
  case CL_EVENT_COMMAND_TYPE:
    return ANSWER(reply, cl_command_type, event->type);
  case CL_EVENT_REFERENCE_COUNT:
    return ANSWER(reply, cl_uint, event->object.references);
  case CL_EVENT_COMMAND_EXECUTION_STATUS:
    if (event->status > CL_RUNNING && refuses_late_child())
      return CL_OUT_OF_RESOURCES;
    // The application may be polling.
    if (event->status > CL_RUNNING)
      hurry();
    return ANSWER(reply, cl_int, event->status);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int get_profiling_info(cl_event event, cl_profiling_info what, size_t capacity, void *value,
                          size_t *size) {
  if (!is_a(EVENT, event))
    return CL_INVALID_EVENT;
  if (!event->queue || !event->queue->is_profiled || event->status != CL_COMPLETE)
    return CL_PROFILING_INFO_NOT_AVAILABLE;
  cl_uint moment =
      what == CL_PROFILING_COMMAND_COMPLETE ? ENDED_AT : what - CL_PROFILING_COMMAND_QUEUED;
  return moment < MOMENTS
             ? ANSWER(((struct reply){capacity, value, size}), cl_ulong, event->times[moment])
             : CL_INVALID_VALUE;
}
