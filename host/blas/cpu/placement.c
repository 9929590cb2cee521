// Linux often wakes two of pocl's threads on one core, and parts them only after milliseconds. So
// each thread gets its own share of the CPUs that it may run on: all that it can have, so that it
// can still make way for another process.
//
// A native kernel runs on one of those threads, which is the only way to reach them.
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "placement.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// How long a thread waits for the others, which may be busy with the application's kernels.
enum { PATIENCE_NANOSECONDS = 50000000, SECOND = 1000000000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t all_came = PTHREAD_COND_INITIALIZER;
static cl_uint placed;
static _Thread_local bool is_placed;

struct roll_call {
  cl_uint threads;
  struct timespec deadline;
};

static void keep_to_share(cl_uint share, cl_uint shares) {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) != 0 || (cl_uint)CPU_COUNT(&cpus) < shares)
    return;
  for (cl_uint cpu = 0, rank = 0; cpu < CPU_SETSIZE; cpu++)
    if (CPU_ISSET(cpu, &cpus) && rank++ % shares != share)
      CPU_CLR(cpu, &cpus);
  sched_setaffinity(0, sizeof cpus, &cpus);
}

// Waiting makes the other threads take the other kernels.
static void CL_CALLBACK answer(void *data) {
  const struct roll_call *call = data;
  pthread_mutex_lock(&lock);
  if (!is_placed)
    keep_to_share(placed++ % call->threads, call->threads);
  is_placed = true;
  if (placed >= call->threads)
    pthread_cond_broadcast(&all_came);
  while (placed < call->threads && pthread_cond_timedwait(&all_came, &lock, &call->deadline) == 0)
    continue;
  pthread_mutex_unlock(&lock);
}

void place_threads(cl_context context, cl_device_id device) {
  struct roll_call call = {0};
  clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof call.threads, &call.threads, NULL);
  pthread_mutex_lock(&lock);
  const bool is_done = placed >= call.threads;
  pthread_mutex_unlock(&lock);
  if (is_done || call.threads < 2 || getenv("POCL_AFFINITY"))
    return;

  timespec_get(&call.deadline, TIME_UTC);
  call.deadline.tv_nsec += PATIENCE_NANOSECONDS;
  call.deadline.tv_sec += call.deadline.tv_nsec / SECOND;
  call.deadline.tv_nsec %= SECOND;
  cl_command_queue queue =
      clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
  if (!queue)
    return;
  for (cl_uint i = 0; i < call.threads; i++)
    clEnqueueNativeKernel(queue, answer, &call, sizeof call, 0, NULL, NULL, 0, NULL, NULL);
  clFlush(queue);
  clReleaseCommandQueue(queue);
}
