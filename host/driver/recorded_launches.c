// Launches in command buffers, whose ranges cl_khr_command_buffer_mutable_dispatch can change.
#include "command_buffers.h"
#include "commands.h"
#include "hooks.h"
#include "kernel.h"
#include "reply.h"

static cl_int check_properties(const cl_properties *properties) {
  enum { UPDATABLE_FIELDS = 0x12B1, ASSERTS = 0x12B8 };
  for (; properties && *properties; properties += 2)
    if (*properties != UPDATABLE_FIELDS && *properties != ASSERTS)
      return CL_INVALID_VALUE;
  return CL_SUCCESS;
}

cl_int record_range(struct command_buffer *list, cl_command_queue queue,
                    const cl_properties *properties, cl_kernel kernel, cl_uint dimensions,
                    const size_t *offset, const size_t *global, const size_t *local, cl_uint count,
                    const cl_uint *awaited, cl_uint *point, struct step **handle) {
  if (!is_a(COMMAND_BUFFER, list)) {
    if (is_a(KERNEL, kernel))
      kernel = pocls_kernel(kernel, site_of(queue ? queue : first_queue_of(list)).device);
    return POCLS(record_range, "clCommandNDRangeKernelKHR")(list, queue, properties, kernel,
                                                            dimensions, offset, global, local,
                                                            count, awaited, point, handle);
  }
  struct step *step = NULL;
  cl_int status = check_recording(list, &queue, count, awaited);
  if (!status)
    status = check_properties(properties);
  if (!status)
    status = record(list, queue,
                    launch_kernel(site_of(queue), kernel, dimensions, offset, global, local), point,
                    &step);
  if (status)
    return status;
  retain_kernel(step->kernel = kernel);
  step->properties = keep_properties(properties);
  if (handle)
    *handle = step;
  return CL_SUCCESS;
}

// The extension's cl_mutable_dispatch_config_khr.
struct change {
  struct step *step;
  cl_uint argument_count, shared_count, execution_count, dimensions;
  const void *arguments, *shared, *execution;
  const size_t *offset, *global, *local;
};

// pocl's device offers no change of arguments.
static cl_int apply(struct command_buffer *list, const struct change *change) {
  if (!change || !change->step || change->step->list != list)
    return change ? INVALID_STEP : CL_INVALID_VALUE;
  struct command *command = change->step->command;
  if (change->argument_count || change->shared_count || change->execution_count ||
      (change->dimensions && change->dimensions != range_of(command)->dimensions))
    return CL_INVALID_OPERATION;
  return change_range(command, change->offset, change->global, change->local);
}

cl_int update_recorded(struct command_buffer *list, cl_uint count, const cl_uint *types,
                       const void **changes) {
  if (!is_a(COMMAND_BUFFER, list))
    return POCLS(update_recorded, "clUpdateMutableCommandsKHR")(list, count, types, changes);
  if (!count != !types || !count != !changes)
    return CL_INVALID_VALUE;
  pthread_mutex_lock(&list->lock);
  cl_int status = list->is_final && list->flags & MUTABLE ? CL_SUCCESS : CL_INVALID_OPERATION;
  for (cl_uint i = 0; i < count && !status; i++)
    status = types[i] ? CL_INVALID_VALUE : apply(list, changes[i]);
  pthread_mutex_unlock(&list->lock);
  return status;
}

cl_int get_recorded_info(struct step *step, cl_uint what, size_t capacity, void *value,
                         size_t *size) {
  enum { ITS_QUEUE = 0x12A0, LIST, PROPERTIES, ITS_KERNEL, ITS_DIMENSIONS, OFFSET, GLOBAL, LOCAL };
  enum { TYPE = 0x12AD };
  struct reply reply = {capacity, value, size};
  if (!step || step->table != &our_table)
    return POCLS(get_recorded_info, "clGetMutableCommandInfoKHR")(step, what, capacity, value,
                                                                  size);
  const struct range *range = range_of(step->command);
  switch (what) {
  case ITS_QUEUE:
    return ANSWER(reply, cl_command_queue, step->list->queues[step->queue]);
  case LIST:
    return ANSWER(reply, void *, step->list);
  case PROPERTIES:
    return answer(reply, step->properties.data, step->properties.size);
  case ITS_KERNEL:
    return ANSWER(reply, cl_kernel, step->kernel);
  case ITS_DIMENSIONS:
    return ANSWER(reply, cl_uint, range->dimensions);
  case OFFSET:
  case GLOBAL:
  case LOCAL:
    return answer(reply,
                  what == OFFSET   ? range->offset
                  : what == GLOBAL ? range->global
                                   : range->local,
                  range->dimensions * sizeof(size_t));
  case TYPE:
    return ANSWER(reply, cl_command_type, CL_COMMAND_NDRANGE_KERNEL);
  default:
    return CL_INVALID_VALUE;
  }
}
