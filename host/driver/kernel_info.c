// What a kernel says of itself, its arguments and its work-groups.
#include "events.h"
#include "forks.h"
#include "kernel.h"
#include "program.h"
#include "reply.h"

#include <CL/cl_ext.h>
#include <string.h>

cl_int get_kernel_info(cl_kernel kernel, cl_kernel_info what, size_t capacity, void *value,
                       size_t *size) {
  struct reply reply = {capacity, value, size};
  if (!is_a(KERNEL, kernel))
    return CL_INVALID_KERNEL;
  const struct routine *routine = kernel->first.routine;
  switch (what) {
  case CL_KERNEL_NUM_ARGS:
    return ANSWER(reply, cl_uint, kernel->argument_count);
  case CL_KERNEL_REFERENCE_COUNT:
    return ANSWER(reply, cl_uint, kernel->object.references);
  case CL_KERNEL_CONTEXT:
    return ANSWER(reply, cl_context, kernel->program->context);
  case CL_KERNEL_PROGRAM:
    return ANSWER(reply, cl_program, kernel->program);
  default:
    if (!routine)
      return pocl.api.clGetKernelInfo(kernel->first.pocls, what, capacity, value, size);
  }
  if (what == CL_KERNEL_FUNCTION_NAME)
    return answer_text(reply, at(routine->module, routine->facts->name_at));
  if (what != CL_KERNEL_ATTRIBUTES)
    return CL_INVALID_VALUE;
  return answer_text(reply, kernel->program->source.data
                                ? at(routine->module, routine->facts->attributes_at)
                                : NULL);
}

static cl_kernel_arg_address_qualifier space_of(enum argument_kind kind) {
  return kind == GLOBAL_POINTER || kind == IMAGE ? CL_KERNEL_ARG_ADDRESS_GLOBAL
         : kind == CONSTANT_POINTER              ? CL_KERNEL_ARG_ADDRESS_CONSTANT
         : kind == LOCAL_POINTER                 ? CL_KERNEL_ARG_ADDRESS_LOCAL
                                                 : CL_KERNEL_ARG_ADDRESS_PRIVATE;
}

static cl_kernel_arg_access_qualifier access_of(const char *word) {
  return strcmp(word, "read_only") == 0    ? CL_KERNEL_ARG_ACCESS_READ_ONLY
         : strcmp(word, "write_only") == 0 ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY
         : strcmp(word, "read_write") == 0 ? CL_KERNEL_ARG_ACCESS_READ_WRITE
                                           : CL_KERNEL_ARG_ACCESS_NONE;
}

static cl_kernel_arg_type_qualifier qualifiers_of(const char *words) {
  return (strstr(words, "const") ? CL_KERNEL_ARG_TYPE_CONST : 0) |
         (strstr(words, "restrict") ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
         (strstr(words, "volatile") ? CL_KERNEL_ARG_TYPE_VOLATILE : 0);
}

cl_int get_argument_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info what, size_t capacity,
                         void *value, size_t *size) {
  struct reply reply = {capacity, value, size};
  if (!is_a(KERNEL, kernel))
    return CL_INVALID_KERNEL;
  if (!kernel->first.routine)
    return pocl.api.clGetKernelArgInfo(kernel->first.pocls, index, what, capacity, value, size);
  if (index >= kernel->argument_count)
    return CL_INVALID_ARG_INDEX;
  const struct module *module = kernel->first.routine->module;
  const struct argument_facts *facts = &arguments_of(kernel->first.routine)[index];
  if (!(module->source.flags & ARGUMENT_INFO))
    return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
  switch (what) {
  case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
    return ANSWER(reply, cl_kernel_arg_address_qualifier, space_of(facts->kind));
  case CL_KERNEL_ARG_ACCESS_QUALIFIER:
    return ANSWER(reply, cl_kernel_arg_access_qualifier, access_of(at(module, facts->access_at)));
  case CL_KERNEL_ARG_TYPE_QUALIFIER:
    return ANSWER(reply, cl_kernel_arg_type_qualifier,
                  qualifiers_of(at(module, facts->qualifiers_at)));
  case CL_KERNEL_ARG_TYPE_NAME:
    return answer_text(reply, at(module, facts->type_at));
  case CL_KERNEL_ARG_NAME:
    return answer_text(reply, at(module, facts->name_at));
  default:
    return CL_INVALID_VALUE;
  }
}

// Only its machine code tells these. One that it has will do.
static cl_int answer_about_code(struct reply reply, struct routine *routine,
                                cl_kernel_work_group_info what) {
  struct compilation *chosen = NULL;
  // The oldest comes last.
  for (struct compilation *each = routine->compilations; each; each = each->next)
    chosen = each->progress > COLD ? each : chosen;
  if (refuses_late_child())
    return CL_OUT_OF_RESOURCES;
  chosen = chosen ? chosen : find_compilation(routine, &(struct variant){0}, SIZE_MAX);
  request(chosen, NEEDED);
  await_event(chosen->done);
  if (chosen->progress == FAILED)
    return CL_OUT_OF_RESOURCES;
  const struct code_facts *facts = &chosen->code.facts;
  if (what == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
    return ANSWER(reply, size_t, facts->lanes);
  return ANSWER(reply, cl_ulong,
                facts->kept_bytes + (facts->room_bytes + facts->stack_bytes) / facts->lanes);
}

cl_int get_work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                           size_t capacity, void *value, size_t *size) {
  struct reply reply = {capacity, value, size};
  if (!is_a(KERNEL, kernel))
    return CL_INVALID_KERNEL;
  const struct kernel_device *own = kernel_on(kernel, device);
  if (!own || (!own->routine && !own->pocls))
    return CL_INVALID_DEVICE;
  if (own->pocls)
    return pocl.api.clGetKernelWorkGroupInfo(own->pocls, device, what, capacity, value, size);
  const struct kernel_facts *facts = own->routine->facts;
  size_t required[] = {facts->required_items[0], facts->required_items[1],
                       facts->required_items[2]};
  cl_ulong local_bytes = facts->local_bytes;
  for (cl_uint i = 0; i < kernel->argument_count; i++)
    local_bytes += kernel->arguments[i].local_bytes;
  switch (what) {
  case CL_KERNEL_WORK_GROUP_SIZE:
    return ANSWER(reply, size_t, device_limits.group_items);
  case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
    return answer(reply, required, sizeof required);
  case CL_KERNEL_LOCAL_MEM_SIZE:
    return ANSWER(reply, cl_ulong, local_bytes);
  case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
  case CL_KERNEL_PRIVATE_MEM_SIZE:
    return answer_about_code(reply, own->routine, what);
  // A CPU spills to its stack, which counts as private memory.
  case CL_KERNEL_SPILL_MEM_SIZE_INTEL:
    return ANSWER(reply, cl_ulong, 0);
  default:
    return CL_INVALID_VALUE;
  }
}
