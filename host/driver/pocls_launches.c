// A launch, on a queue of ours, of a kernel that only pocl can run: one of its built-in ones, or
// one from a binary of format 1. A worker hands it to pocl, and waits.
#include "events.h"
#include "forks.h"
#include "kernel.h"

struct pocls_launch {
  struct ranged_command ranged;
  // A clone, which keeps the arguments.
  cl_kernel kernel;
};

static void run_on_pocl(struct job *job, uint64_t first, uint64_t count) {
  (void)first, (void)count;
  struct pocls_launch *launch = (struct pocls_launch *)job;
  const struct range *range = &launch->ranged.range;
  cl_event event;
  cl_int status = pocl.api.clEnqueueNDRangeKernel(
      ((const struct _cl_command_queue *)job->owner)->pocls, launch->kernel, range->dimensions,
      range->offset, range->global, range->local[0] ? range->local : NULL, 0, NULL, &event);
  if (!status) {
    status = pocl.api.clWaitForEvents(1, &event);
    pocl.api.clReleaseEvent(event);
  }
  refuse(&launch->ranged.command, status);
}

static void retain_clone(struct command *command) {
  pocl.api.clRetainKernel(((struct pocls_launch *)command)->kernel);
}

static void release_clone(struct command *command) {
  pocl.api.clReleaseKernel(((struct pocls_launch *)command)->kernel);
}

struct ranged_command *launch_pocls(struct site site, cl_kernel kernel, cl_kernel pocls) {
  static const struct command_kind kind = {.retain = retain_clone, .release = release_clone};
  struct pocls_launch *launch =
      new_command(&kind, sizeof *launch, sizeof *launch, kernel->argument_count);
  struct command *command = &launch->ranged.command;
  command->job = (struct job){.run = run_on_pocl, .units = 1, .estimate = UNKNOWN_TIME};
  launch->ranged.rules.has_uniform_groups = true;
  cl_int status;
  launch->kernel = pocl.api.clCloneKernel(pocls, &status);
  refuse(command, has_lost_pocls_threads ? CL_OUT_OF_RESOURCES : status);
  for (cl_uint i = 0; i < kernel->argument_count; i++) {
    refuse(command, kernel->arguments[i].is_set ? CL_SUCCESS : CL_INVALID_KERNEL_ARGS);
    if (kernel->arguments[i].memory)
      use_memory(command, site.context, kernel->arguments[i].memory, NULL);
  }
  return &launch->ranged;
}
