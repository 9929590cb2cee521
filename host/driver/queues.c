// What an application can do with our queues.
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "commands.h"
#include "contexts.h"
#include "events.h"
#include "forks.h"
#include "hooks.h"
#include "launch/pool.h"
#include "reply.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

// For free_when_finished.
static struct entry {
  cl_command_queue queue;
  struct entry *next;
} *all_queues;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static cl_command_queue wrap(cl_command_queue pocls, struct site site) {
  if (!pocls || !has_only_our_devices(site.context))
    return pocls;
  cl_command_queue_properties properties = 0;
  pocl.api.clGetCommandQueueInfo(pocls, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
  pocl.api.clRetainDevice(site.device);
  cl_command_queue queue =
      keep(&(struct _cl_command_queue){.object = NEW_OBJECT(QUEUE),
                                       .pocls = pocls,
                                       .site = site,
                                       .threads = compute_units(site.device),
                                       .is_in_order =
                                           !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                                       .is_profiled = properties & CL_QUEUE_PROFILING_ENABLE},
           sizeof *queue);
  pthread_mutex_lock(&lock);
  all_queues = keep(&(struct entry){queue, all_queues}, sizeof *all_queues);
  pthread_mutex_unlock(&lock);
  return queue;
}

cl_command_queue create_queue(cl_context context, cl_device_id device,
                              cl_command_queue_properties properties, cl_int *status) {
  if (refuses_late_child())
    return with_status(NULL, CL_OUT_OF_RESOURCES, status);
  return wrap(pocl.api.clCreateCommandQueue(context, device, properties, status),
              (struct site){context, device});
}

cl_command_queue create_queue_with_properties(cl_context context, cl_device_id device,
                                              const cl_queue_properties *properties,
                                              cl_int *status) {
  if (refuses_late_child())
    return with_status(NULL, CL_OUT_OF_RESOURCES, status);
  return wrap(pocl.api.clCreateCommandQueueWithProperties(context, device, properties, status),
              (struct site){context, device});
}

void destroy_queue(cl_command_queue queue) {
  pthread_mutex_lock(&lock);
  struct entry **link = &all_queues;
  while ((*link)->queue != queue)
    link = &(*link)->next;
  struct entry *entry = *link;
  *link = entry->next;
  pthread_mutex_unlock(&lock);
  free(entry);
  pocl.api.clReleaseCommandQueue(queue->pocls);
  pocl.api.clReleaseDevice(queue->site.device);
  free(queue);
}

cl_int retain_queue(cl_command_queue queue) {
  if (!is_a(QUEUE, queue))
    return CL_INVALID_COMMAND_QUEUE;
  queue->object.references++;
  return CL_SUCCESS;
}

cl_int release_queue(cl_command_queue queue) {
  if (!is_a(QUEUE, queue))
    return CL_INVALID_COMMAND_QUEUE;
  if (!is_late_child && flush_queue(queue) == CL_SUCCESS && !--queue->object.references)
    destroy_queue(queue);
  return CL_SUCCESS;
}

cl_int get_queue_info(cl_command_queue queue, cl_command_queue_info what, size_t capacity,
                      void *value, size_t *size) {
  struct reply reply = {capacity, value, size};
  if (!is_a(QUEUE, queue))
    return CL_INVALID_COMMAND_QUEUE;
  if (what == CL_QUEUE_REFERENCE_COUNT)
    return ANSWER(reply, cl_uint, queue->object.references);
  if (what == CL_QUEUE_DEVICE)
    return ANSWER(reply, cl_device_id, queue->site.device);
  return pocl.api.clGetCommandQueueInfo(queue->pocls, what, capacity, value, size);
}

cl_int check_queue(cl_command_queue queue) {
  return !is_a(QUEUE, queue)    ? CL_INVALID_COMMAND_QUEUE
         : refuses_late_child() ? CL_OUT_OF_RESOURCES
                                : CL_SUCCESS;
}

cl_int flush_queue(cl_command_queue queue) {
  cl_int status = check_queue(queue);
  if (!status && queue->least_open_rank != queue->next_rank)
    hurry();
  return status;
}

cl_int finish_queue(cl_command_queue queue) {
  cl_int status = check_queue(queue);
  if (status)
    return status;
  await_queue(queue);
  return take_failure(queue);
}

// Fails for one whose last reference has gone.
static bool retain_if_alive(cl_command_queue queue) {
  cl_uint references = queue->object.references;
  while (references &&
         !atomic_compare_exchange_weak(&queue->object.references, &references, references + 1))
    continue;
  return references;
}

cl_int free_when_finished(cl_context context, void *address) {
  if (refuses_late_child())
    return CL_OUT_OF_RESOURCES;
  arena_mark mark = mark_arena();
  cl_command_queue *queues = NULL;
  size_t count = 0;
  pthread_mutex_lock(&lock);
  for (const struct entry *each = all_queues; each; each = each->next) {
    if (each->queue->site.context == context && retain_if_alive(each->queue)) {
      queues = grow(queues, count, sizeof *queues);
      queues[count++] = each->queue;
    }
  }
  pthread_mutex_unlock(&lock);
  for (size_t i = 0; i < count; i++) {
    await_queue(queues[i]);
    release_queue(queues[i]);
  }
  release_arena(mark);
  return POCLS(free_when_finished, "clMemBlockingFreeINTEL")(context, address);
}

cl_int enqueue_marker(cl_command_queue queue, cl_event *event) {
  return event ? our_table.clEnqueueMarkerWithWaitList(queue, 0, NULL, event) : CL_INVALID_VALUE;
}

cl_int enqueue_barrier(cl_command_queue queue) {
  return our_table.clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
}

cl_int enqueue_wait(cl_command_queue queue, cl_uint count, const cl_event *events) {
  cl_int status = count && events
                      ? our_table.clEnqueueBarrierWithWaitList(queue, count, events, NULL)
                      : CL_INVALID_VALUE;
  return status == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : status;
}
