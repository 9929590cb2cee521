// In a context that also has other devices, queues and memory are pocl's, which moves data between
// the devices. A command of ours runs there within a native kernel.
//
// pocl tells a native kernel its objects' addresses in an order of its own, and 7.1 puts an
// object's pieces in its place. So each address is found by a native kernel that has only that
// object.
#include "command.h"

#include <stdio.h>

// Those that are pocl's, in all contexts.
static _Atomic size_t sub_buffer_count;

static void CL_CALLBACK forget_sub_buffer(cl_mem part, void *unused) {
  (void)part, (void)unused;
  sub_buffer_count--;
}

void note_pocls_sub_buffer(cl_mem part) {
  sub_buffer_count++;
  pocl.api.clSetMemObjectDestructorCallback(part, forget_sub_buffer, NULL);
}

struct call {
  struct site site;
  struct command *command;
  cl_mem root;
  size_t count;
  // pocl fills in some.
  const char *addresses[];
};

static void CL_CALLBACK find_address(void *data) {
  const struct call *call = data;
  const char *lowest = call->addresses[0];
  for (size_t i = 1; i < call->count; i++)
    if (call->addresses[i] && call->addresses[i] < lowest)
      lowest = call->addresses[i];
  for (unsigned i = 0; i < call->command->use_count; i++)
    if (uses_of(call->command)[i].memory->root == call->root)
      add_address(call->command, &uses_of(call->command)[i], lowest);
}

static void CL_CALLBACK run_command(void *data) {
  const struct call *call = data;
  cl_int status = run_now(call->site, copy_command(call->command));
  if (status)
    fprintf(stderr, "demicl: a command failed with error %d\n", status);
}

static void CL_CALLBACK forget(cl_event event, cl_int status, void *command) {
  (void)event, (void)status;
  free_command(command);
}

// Native kernels, each of which waits for the last. The first waits for the application's events.
struct chain {
  cl_command_queue queue;
  struct command *command;
  cl_uint count;
  const cl_event *awaited;
  cl_event last;
};

static cl_int extend(struct chain *chain, void(CL_CALLBACK *function)(void *), const cl_mem *roots,
                     size_t root_count) {
  // A sub-buffer makes at most three more pieces. Repeats of an object make room for them.
  size_t count = root_count ? root_count + 3 * sub_buffer_count : 0,
         size = sizeof(struct call) + count * sizeof(char *);
  struct call *call = allocate(size);
  *call = (struct call){site_of(chain->queue), chain->command, count ? roots[0] : NULL, count};
  cl_mem *objects = count ? allocate(count * sizeof *objects) : NULL;
  const void **places = count ? allocate(count * sizeof *places) : NULL;
  for (size_t i = 0; i < count; i++) {
    objects[i] = roots[i < root_count ? i : 0];
    places[i] = &call->addresses[i];
  }
  cl_event event;
  cl_int status = pocl.api.clEnqueueNativeKernel(
      chain->queue, function, call, size, (cl_uint)count, objects, places,
      chain->last ? 1 : chain->count, chain->last ? &chain->last : chain->awaited, &event);
  if (status)
    return status;
  if (chain->last)
    pocl.api.clReleaseEvent(chain->last);
  chain->last = event;
  return CL_SUCCESS;
}

// Returns their number.
static size_t list_roots(struct command *command, cl_mem *roots) {
  size_t count = 0;
  for (unsigned i = 0; i < command->use_count; i++) {
    roots[count] = uses_of(command)[i].memory->root;
    size_t first = 0;
    while (roots[first] != roots[count])
      first++;
    count += first == count;
  }
  return count;
}

cl_int submit_to_pocl(cl_command_queue queue, struct command *command, cl_uint count,
                      const cl_event *awaited, cl_event *event) {
  arena_mark mark = mark_arena();
  cl_mem *roots = allocate(command->use_count * sizeof *roots);
  size_t root_count = list_roots(command, roots);
  struct chain chain = {queue, command, count, awaited, NULL};
  cl_int status = CL_SUCCESS;
  for (size_t i = 0; i < root_count && !status; i++)
    status = extend(&chain, find_address, &roots[i], 1);
  status = status ? status : extend(&chain, run_command, roots, root_count);
  release_arena(mark);
  if (!chain.last) {
    free_command(command);
    return status;
  }
  pocl.api.clSetEventCallback(chain.last, CL_COMPLETE, forget, command);
  if (event && !status)
    *event = chain.last;
  else
    pocl.api.clReleaseEvent(chain.last);
  return status;
}
