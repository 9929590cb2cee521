#include "handles.h"

#include "status.h"

#include <pthread.h>
#include <stdlib.h>

// A handle keeps its context alive, and nothing tells us when the program has done with that.
enum { MOST_HANDLES = 32 };

struct entry {
  cl_context context;
  cl_device_id device;
  demicl_handle *handle;
  size_t holders; // the cache, and the calls in progress
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct entry *cache[MOST_HANDLES]; // the latest used is first

static void let_go(struct entry *entry) {
  if (entry && --entry->holders == 0) {
    demicl_release(entry->handle);
    free(entry);
  }
}

static CLBlastStatusCode make_entry(const char *routine, cl_context context, cl_device_id device,
                                    struct entry **made) {
  struct entry *entry = malloc(sizeof *entry);
  if (!entry)
    return refuse(routine, CLBlastOpenCLOutOfHostMemory, "out of memory");
  *entry = (struct entry){.context = context, .device = device, .holders = 1};
  demicl_status status = demicl_create(context, device, &entry->handle);
  if (status == DEMICL_SUCCESS) {
    demicl_set_lenient(entry->handle, 1);
    *made = entry;
  } else {
    free(entry);
  }
  return translate_status(routine, status);
}

static CLBlastStatusCode move_to_front(const char *routine, cl_context context,
                                       cl_device_id device) {
  size_t place = 0;
  while (place < MOST_HANDLES - 1 && cache[place] &&
         (cache[place]->context != context || cache[place]->device != device))
    place++;
  struct entry *entry = cache[place];
  if (!entry || entry->context != context || entry->device != device) {
    CLBlastStatusCode code = make_entry(routine, context, device, &entry);
    if (code != CLBlastSuccess)
      return code;
    let_go(cache[place]);
  }
  for (; place > 0; place--)
    cache[place] = cache[place - 1];
  cache[0] = entry;
  return CLBlastSuccess;
}

CLBlastStatusCode borrow_handle(const char *routine, cl_command_queue *queue, cl_event *event,
                                struct loan *loan) {
  cl_context context;
  cl_device_id device;
  if (!queue || !*queue ||
      clGetCommandQueueInfo(*queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL) ||
      clGetCommandQueueInfo(*queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL))
    return refuse(routine, CLBlastInvalidCommandQueue, "queue: is not a command queue");

  pthread_mutex_lock(&lock);
  CLBlastStatusCode code = move_to_front(routine, context, device);
  if (code == CLBlastSuccess) {
    cache[0]->holders++;
    *loan = (struct loan){{.handle = cache[0]->handle, .queue = *queue, .event = event}, cache[0]};
  }
  pthread_mutex_unlock(&lock);
  return code;
}

void return_handle(struct loan loan) {
  pthread_mutex_lock(&lock);
  let_go(loan.entry);
  pthread_mutex_unlock(&lock);
}

void drop_handles(void) {
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < MOST_HANDLES; i++) {
    let_go(cache[i]);
    cache[i] = NULL;
  }
  pthread_mutex_unlock(&lock);
}
