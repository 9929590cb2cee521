// The way of a command into any queue, ours or pocl's.
#include "contexts.h"
#include "events.h"

#include <stdatomic.h>

struct site site_of(cl_command_queue queue) {
  if (is_a(QUEUE, queue))
    return queue->site;
  struct site site = {0};
  pocl.api.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof site.context, &site.context, NULL);
  pocl.api.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof site.device, &site.device, NULL);
  return site;
}

cl_int take_failure(cl_command_queue queue) {
  return queue->failure ? atomic_exchange(&queue->failure, CL_SUCCESS) : CL_SUCCESS;
}

cl_int submit(cl_command_queue queue, struct command *command, bool blocks, cl_uint count,
              const cl_event *awaited, cl_event *event) {
  bool is_ours = is_a(QUEUE, queue);
  cl_int status = command->failure;
  if (!status && is_ours)
    status = check_events(queue->site.context, count, awaited, CL_INVALID_EVENT_WAIT_LIST);
  if (status) {
    free_command(command);
    return status;
  }
  if (!is_ours)
    return submit_to_pocl(queue, command, count, awaited, event);
  cl_event added = add_command(queue, command, count, awaited, blocks || event);
  if (blocks) {
    status = await_event(added) < 0 ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS;
    cl_int failure = take_failure(queue);
    status = failure ? failure : status;
  }
  if (event && !status)
    *event = added;
  else if (added)
    release_event(added);
  return status;
}

cl_int run_now(struct site site, struct command *command) {
  struct _cl_command_queue queue = {.object = NEW_OBJECT(QUEUE),
                                    .site = site,
                                    .threads = compute_units(site.device),
                                    .is_in_order = true};
  return submit(&queue, command, true, 0, NULL, NULL);
}
