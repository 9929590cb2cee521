#include "job.h"

#include <assert.h>
#include <string.h>

static void check_queue(struct job *job) {
  cl_command_queue queue = job->call->queue;
  cl_context context = NULL;
  cl_device_id device = NULL;
  if (!queue ||
      clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL) !=
          CL_SUCCESS ||
      clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL) != CL_SUCCESS)
    FAIL(job, DEMICL_INVALID_ARGUMENT, "call.queue: not a valid queue");
  else if (context != job->handle->context || device != job->handle->device)
    FAIL(job, DEMICL_INVALID_ARGUMENT,
         "call.queue: belongs to another context or device than the handle");
}

static void check_wait_list(struct job *job) {
  const demicl_call *call = job->call;
  if (call->wait_count && !call->wait_list) {
    FAIL(job, DEMICL_INVALID_ARGUMENT, "call.wait_list: is NULL, but wait_count is %u",
         call->wait_count);
    return;
  }
  for (cl_uint i = 0; i < call->wait_count; i++) {
    cl_context context = NULL;
    if (call->wait_list[i])
      clGetEventInfo(call->wait_list[i], CL_EVENT_CONTEXT, sizeof context, &context, NULL);
    if (context != job->handle->context)
      FAIL(job, DEMICL_INVALID_ARGUMENT, "call.wait_list[%u]: not an event of the handle's context",
           i);
  }
}

void start_job(struct job *job, const demicl_call *call, demicl_type type) {
  memset(job, 0, offsetof(struct job, steps));
  job->step_count = 0;
  job->call = call;
  if (!call || !call->handle) {
    FAIL(job, DEMICL_INVALID_ARGUMENT, "%s: is NULL", call ? "call.handle" : "call");
    return;
  }
  job->handle = call->handle;
  pthread_mutex_lock(&job->handle->lock);
  check_queue(job);
  check_wait_list(job);
  if ((unsigned)type > DEMICL_COMPLEX_DOUBLE)
    FAIL(job, DEMICL_INVALID_ARGUMENT, "type: %d is not a demicl_type", (int)type);
  else if ((type == DEMICL_DOUBLE || type == DEMICL_COMPLEX_DOUBLE) &&
           !job->handle->traits.has_double)
    FAIL(job, DEMICL_UNSUPPORTED, "type: the device has no double precision");
  else
    job->type = type;
}

static bool is_in_order(cl_command_queue queue) {
  cl_command_queue_properties properties = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
  return !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

// The pool's scratch memory needs an event, which costs an NVIDIA GPU 2.5 microseconds. The first
// in-order queue to come is spared that. Returns NULL for any other, and for a large size.
static cl_mem favoured_scratch(struct job *job, size_t size) {
  const size_t room = 4 << 20;
  demicl_handle *handle = job->handle;
  if (failed(job) || handle->tier < DEMICL_TIER_MMA || size > room)
    return NULL;
  cl_command_queue queue = job->call->queue;
  if (!handle->favoured_queue && is_in_order(queue)) {
    cl_int error;
    handle->favoured_scratch =
        clCreateBuffer(handle->context, CL_MEM_READ_WRITE, room, NULL, &error);
    job->status = check_opencl(error, "allocate scratch memory");
    if (!failed(job)) {
      clRetainCommandQueue(queue);
      handle->favoured_queue = queue;
    }
  }
  return queue == handle->favoured_queue ? handle->favoured_scratch : NULL;
}

cl_mem job_scratch(struct job *job, size_t size) {
  assert(!job->scratch.buffer);
  cl_mem favoured = favoured_scratch(job, size);
  if (favoured)
    return favoured;
  if (!failed(job))
    job->status = borrow_scratch(job->handle, job->call->queue, size, &job->scratch);
  return job->scratch.buffer;
}

cl_mem job_counter(struct job *job) {
  assert(failed(job) || job->scratch.buffer);
  if (!failed(job))
    job->status = add_counter(job->handle, &job->scratch);
  return job->scratch.counter;
}

cl_mem job_upload(struct job *job, const void *data, size_t size) {
  assert(!job->upload);
  if (failed(job))
    return NULL;
  cl_int error;
  job->upload = clCreateBuffer(job->handle->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, size,
                               (void *)data, &error);
  job->status = check_opencl(error, "copy a list to the device");
  return job->upload;
}

void add_step(struct job *job, struct kernel_name name, struct grid grid,
              const struct argument *arguments, size_t count) {
  assert(job->step_count < MOST_STEPS && count <= MOST_ARGUMENTS);
  struct step *step = &job->steps[job->step_count];
  if (!failed(job))
    job->status = find_kernel(job->handle, name, &step->kernel);
  if (failed(job))
    return;
  job->step_count++;
  step->grid = grid;
  step->argument_count = (cl_uint)count;
  for (size_t i = 0, used = 0; i < count; used += arguments[i++].size) {
    assert(used + arguments[i].size <= ARGUMENT_BYTES);
    step->sizes[i] = arguments[i].size;
    memcpy(step->bytes + used, arguments[i].value, arguments[i].size);
  }
}

static cl_int launch(cl_command_queue queue, const struct step *step, cl_uint wait_count,
                     const cl_event *wait_list, cl_event *event) {
  const unsigned char *bytes = step->bytes;
  for (cl_uint i = 0; i < step->argument_count; bytes += step->sizes[i++]) {
    _Alignas(16) unsigned char value[ARGUMENT_BYTES];
    memcpy(value, bytes, step->sizes[i]);
    cl_int error = clSetKernelArg(step->kernel, i, step->sizes[i], value);
    if (error != CL_SUCCESS)
      return error;
  }
  size_t global[3];
  cl_uint dimensions = 0;
  for (; dimensions < 3 && step->grid.local[dimensions]; dimensions++)
    global[dimensions] = step->grid.groups[dimensions] * step->grid.local[dimensions];
  return clEnqueueNDRangeKernel(queue, step->kernel, dimensions, NULL, global, step->grid.local,
                                wait_count, wait_list, event);
}

// Returns the event that covers all of the job's work, or NULL if it failed or none is needed. An
// event can cost a GPU more than the launch does, so none is made without need.
static cl_event enqueue(struct job *job) {
  const demicl_call *call = job->call;
  const cl_event *wait_list = call->wait_count ? call->wait_list : NULL;
  const bool chains = job->step_count > 1 && !is_in_order(call->queue);
  cl_event last = NULL;
  cl_int error = CL_SUCCESS;
  if (job->step_count == 0 && call->event)
    error = clEnqueueMarkerWithWaitList(call->queue, call->wait_count, wait_list, &last);
  int tried = 0;
  while (tried < job->step_count && error == CL_SUCCESS) {
    const struct step *step = &job->steps[tried++];
    cl_event before = last;
    bool needs_event = tried < job->step_count ? chains : call->event || job->scratch.buffer;
    cl_event *event = needs_event ? &last : NULL;
    last = NULL;
    error = tried == 1 ? launch(call->queue, step, call->wait_count, wait_list, event)
                       : launch(call->queue, step, before != NULL, before ? &before : NULL, event);
    if (before)
      clReleaseEvent(before);
  }
  job->status = check_opencl(error, "enqueue a kernel");
  // Only a failure to enqueue the first step leaves the queue as it was.
  if (failed(job) && tried > 1) {
    job->status = DEMICL_OPENCL_FAILED;
    // No event tells how long it is in use.
    drop_scratch(&job->scratch);
  }
  return failed(job) ? NULL : last;
}

demicl_status finish_job(struct job *job) {
  if (!job->handle)
    return job->status;
  cl_event last = failed(job) ? NULL : enqueue(job);
  if (job->scratch.buffer)
    return_scratch(&job->handle->scratch, job->scratch, job->call->queue, last);
  pthread_mutex_unlock(&job->handle->lock);

  if (job->upload)
    clReleaseMemObject(job->upload);
  if (!failed(job) && job->call->event)
    *job->call->event = last;
  else if (last)
    clReleaseEvent(last);
  return job->status;
}
