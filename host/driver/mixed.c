// In a context that also has other devices, queues and memory are pocl's, which moves data between
// the devices. A command of ours runs there within a native kernel, which is told the addresses.
#include "command.h"

#include <stdio.h>

struct call {
  struct site site;
  struct command *command;
  // pocl puts each one's address in its place.
  cl_mem memory[];
};

static void CL_CALLBACK run_native(void *data) {
  const struct call *call = data;
  struct command *command = copy_command(call->command);
  for (unsigned i = 0; i < command->use_count; i++)
    add_address(command, &uses_of(command)[i], (char *)call->memory[i]);
  cl_int status = run_now(call->site, command);
  if (status)
    fprintf(stderr, "demicl: a command failed with error %d\n", status);
}

static void CL_CALLBACK forget(cl_event event, cl_int status, void *command) {
  (void)event, (void)status;
  free_command(command);
}

cl_int submit_to_pocl(cl_command_queue queue, struct command *command, cl_uint count,
                      const cl_event *awaited, cl_event *event) {
  arena_mark mark = mark_arena();
  unsigned uses = command->use_count;
  size_t size = sizeof(struct call) + uses * sizeof(cl_mem);
  struct call *call = allocate(size);
  *call = (struct call){site_of(queue), command};
  const void **places = allocate(uses * sizeof *places);
  for (unsigned i = 0; i < uses; i++) {
    call->memory[i] = uses_of(command)[i].memory->root;
    places[i] = &call->memory[i];
  }
  cl_event own;
  cl_int status = pocl.api.clEnqueueNativeKernel(queue, run_native, call, size, uses,
                                                 uses ? call->memory : NULL, uses ? places : NULL,
                                                 count, awaited, &own);
  release_arena(mark);
  if (status) {
    free_command(command);
    return status;
  }
  pocl.api.clSetEventCallback(own, CL_COMPLETE, forget, command);
  if (event)
    *event = own;
  return event ? CL_SUCCESS : pocl.api.clReleaseEvent(own);
}
