// The commands that move no data and run no kernel of a program.
#include "commands.h"
#include "hooks.h"

#include <string.h>

struct command *do_nothing(struct site site) {
  (void)site;
  return new_command(NULL, sizeof(struct command), sizeof(struct command), 0);
}

struct command *touch_shared(struct site site, const void *address) {
  return refuse(do_nothing(site), address ? CL_SUCCESS : CL_INVALID_VALUE);
}

static bool can_migrate(cl_uint number, const void *list, cl_mem_migration_flags flags) {
  return number && list &&
         !(flags & ~(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED));
}

struct command *migrate_shared(struct site site, cl_uint number, const void **addresses,
                               cl_mem_migration_flags flags) {
  struct command *command = refuse(
      do_nothing(site), can_migrate(number, addresses, flags) ? CL_SUCCESS : CL_INVALID_VALUE);
  for (cl_uint i = 0; addresses && i < number; i++)
    refuse(command, addresses[i] ? CL_SUCCESS : CL_INVALID_VALUE);
  return command;
}

struct command *migrate(struct site site, cl_uint number, const cl_mem *objects,
                        cl_mem_migration_flags flags) {
  struct command *command = new_command(NULL, sizeof *command, sizeof *command, number);
  if (!can_migrate(number, objects, flags))
    return refuse(command, CL_INVALID_VALUE);
  for (cl_uint i = 0; i < number; i++)
    use_memory(command, site.context, objects[i], NULL);
  return command;
}

struct unmapping {
  struct command command;
  void *address;
};

// Only once the call is sure to succeed.
static void forget_mapping(struct command *command) {
  remove_mapping(uses_of(command)->memory, ((struct unmapping *)command)->address);
}

struct command *unmap(struct site site, cl_mem object, void *address) {
  static const struct command_kind kind = {.foresee = forget_mapping};
  struct unmapping *unmapping = new_command(&kind, sizeof *unmapping, sizeof *unmapping, 1);
  struct command *command = &unmapping->command;
  unmapping->address = address;
  struct memory *memory = use_memory(command, site.context, object, NULL);
  return refuse(command, memory && has_mapping(memory, address) ? CL_SUCCESS : CL_INVALID_VALUE);
}

// The application's own code may take any time, and wait for anything. So only a worker runs it.
static struct job job_for_worker(void (*run)(struct job *, uint64_t, uint64_t)) {
  return (struct job){
      .run = run, .units = 1, .estimate = UNKNOWN_TIME, .stack_bytes = UNKNOWN_STACK};
}

struct native_call {
  struct command command;
  native_function function;
  bool has_arguments;
  _Alignas(max_align_t) char arguments[];
};

static void run_native(struct job *job, uint64_t first, uint64_t count) {
  (void)first, (void)count;
  struct native_call *call = (struct native_call *)job;
  call->function(call->has_arguments ? call->arguments : NULL);
}

struct command *call_native(struct site site, native_function function, void *arguments,
                            size_t size, cl_uint number, const cl_mem *buffers,
                            const void **places) {
  struct native_call *call = new_command(NULL, sizeof *call, sizeof *call + size, number);
  struct command *command = &call->command;
  if (!function || !arguments != !size || (number && !arguments) || !number != !buffers ||
      !number != !places)
    return refuse(command, CL_INVALID_VALUE);
  command->job = job_for_worker(run_native);
  call->function = function;
  call->has_arguments = size;
  if (size)
    memcpy(call->arguments, arguments, size);
  for (cl_uint i = 0; i < number; i++) {
    size_t offset = (uintptr_t)places[i] - (uintptr_t)arguments;
    if (size < sizeof(void *) || offset > size - sizeof(void *))
      return refuse(command, CL_INVALID_VALUE);
    memset(call->arguments + offset, 0, sizeof(void *));
    if (buffers[i])
      use_memory(command, site.context, buffers[i], call->arguments + offset);
  }
  return command;
}

struct freeing {
  struct command command;
  cl_context context;
  shared_freer freer;
  void *data;
  cl_uint number;
  void *addresses[];
};

static void run_freeing(struct job *job, uint64_t first, uint64_t count) {
  (void)first, (void)count;
  struct freeing *freeing = (struct freeing *)job;
  if (freeing->freer)
    freeing->freer((cl_command_queue)job->owner, freeing->number, freeing->addresses,
                   freeing->data);
  for (cl_uint i = 0; !freeing->freer && i < freeing->number; i++)
    if (freeing->addresses[i])
      release_shared(freeing->context, freeing->addresses[i]);
}

struct command *free_shared(struct site site, cl_uint number, void **addresses, shared_freer freer,
                            void *data) {
  struct freeing *freeing =
      new_command(NULL, sizeof *freeing, sizeof *freeing + number * sizeof *addresses, 0);
  if (!number != !addresses)
    return refuse(&freeing->command, CL_INVALID_VALUE);
  freeing->command.job = job_for_worker(run_freeing);
  freeing->command.is_instant = !freer;
  freeing->context = site.context;
  freeing->freer = freer;
  freeing->data = data;
  freeing->number = number;
  if (number)
    memcpy(freeing->addresses, addresses, number * sizeof *addresses);
  return &freeing->command;
}
