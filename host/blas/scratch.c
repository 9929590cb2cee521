#include "scratch.h"

#include "error.h"
#include "handle.h"

// OpenCL keeps a released buffer until the work that uses it is done.
void drop_scratch(struct scratch *entry) {
  if (entry->buffer)
    clReleaseMemObject(entry->buffer);
  if (entry->counter)
    clReleaseMemObject(entry->counter);
  if (entry->event)
    clReleaseEvent(entry->event);
  *entry = (struct scratch){0};
}

// Waiting for another call's event instead could deadlock, if that call waits for a user event.
static bool is_free_for(const struct scratch *entry, cl_command_queue queue) {
  if (!entry->event || entry->ordered_queue == queue)
    return true;
  cl_int state = CL_QUEUED;
  clGetEventInfo(entry->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
  return state <= CL_COMPLETE;
}

demicl_status borrow_scratch(demicl_handle *handle, cl_command_queue queue, size_t size,
                             struct scratch *borrowed) {
  for (int i = 0; i < POOL_SIZE; i++) {
    struct scratch *entry = &handle->scratch.entries[i];
    if (!entry->buffer || !is_free_for(entry, queue))
      continue;
    if (entry->size >= size) {
      *borrowed = *entry;
      *entry = (struct scratch){0};
      return DEMICL_SUCCESS;
    }
    drop_scratch(entry);
  }
  cl_int error;
  cl_mem buffer = clCreateBuffer(handle->context, CL_MEM_READ_WRITE, size, NULL, &error);
  if (error == CL_SUCCESS)
    *borrowed = (struct scratch){.buffer = buffer, .size = size};
  return check_opencl(error, "allocate scratch memory");
}

demicl_status add_counter(demicl_handle *handle, struct scratch *borrowed) {
  cl_uint zero = 0;
  cl_int error = CL_SUCCESS;
  if (!borrowed->counter)
    borrowed->counter = clCreateBuffer(handle->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                       sizeof zero, &zero, &error);
  return check_opencl(error, "allocate scratch memory");
}

void return_scratch(struct scratch_pool *pool, struct scratch borrowed, cl_command_queue queue,
                    cl_event last_use) {
  if (last_use) {
    if (borrowed.event)
      clReleaseEvent(borrowed.event);
    clRetainEvent(last_use);
    borrowed.event = last_use;
    cl_command_queue_properties properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    borrowed.ordered_queue = properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE ? NULL : queue;
  }
  for (int i = 0; i < POOL_SIZE; i++) {
    if (!pool->entries[i].buffer) {
      pool->entries[i] = borrowed;
      return;
    }
  }
  drop_scratch(&borrowed);
}

void release_scratch(struct scratch_pool *pool) {
  for (int i = 0; i < POOL_SIZE; i++)
    drop_scratch(&pool->entries[i]);
}
