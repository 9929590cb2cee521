// Making kernels, and their lifetime.
#include "forks.h"
#include "kernel.h"
#include "pocls_programs.h"
#include "reply.h"

#include <stdlib.h>
#include <string.h>

const struct kernel_device *kernel_on(cl_kernel kernel, cl_device_id device) {
  cl_program program = kernel->program;
  if (device == *program->ids.items || (!device && program->ids.count == 1))
    return kernel->devices;
  const struct program_device *found = device ? find_device(program, device) : NULL;
  return found ? &kernel->devices[found - program->devices] : NULL;
}

cl_kernel pocls_kernel(cl_kernel kernel, cl_device_id device) {
  const struct kernel_device *own = kernel_on(kernel, device);
  return own ? own->pocls : NULL;
}

static struct list names_in(const struct build *build) {
  if (build->executable)
    return executable_kernels(build->executable);
  struct list names = {0};
  for (size_t i = 0; i < facts_of(build->module)->kernel_count; i++) {
    const char *name = at(build->module, build->module->routines[i].facts->name_at);
    if (strcmp(name, INITIALISER_KERNEL) != 0 && strcmp(name, CONSTRUCTOR_KERNEL) != 0)
      APPEND(&names, name);
  }
  return names;
}

struct list kernel_names(cl_program program) {
  const struct build *first = first_executable_build(program);
  struct list names = names_in(first);
  for (cl_uint i = 0; i < program->ids.count; i++) {
    const struct build *other = program->devices[i].build;
    if (other == first || !is_executable(other))
      continue;
    struct list others = names_in(other), shared = {0};
    for (size_t k = 0; k < names.count; k++)
      APPEND(&shared, contains(others, names.items[k]) ? names.items[k] : NULL);
    names = shared;
  }
  return names;
}

static cl_uint count_arguments(struct kernel_device own) {
  cl_uint count = own.routine ? (cl_uint)own.routine->facts->argument_count : 0;
  if (own.pocls)
    pocl.api.clGetKernelInfo(own.pocls, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
  return count;
}

static bool are_alike(cl_kernel kernel, struct kernel_device own) {
  if ((!own.routine && !own.pocls) || count_arguments(own) != kernel->argument_count)
    return false;
  for (cl_uint i = 0; own.routine && kernel->first.routine && i < kernel->argument_count; i++) {
    const struct argument_facts *a = &arguments_of(own.routine)[i],
                                *b = &arguments_of(kernel->first.routine)[i];
    if (a->kind != b->kind || a->size != b->size)
      return false;
  }
  return true;
}

// Takes over the devices' kernels.
static cl_kernel new_kernel(cl_program program, struct kernel_device *devices) {
  struct _cl_kernel kernel = {.object = NEW_OBJECT(KERNEL), .program = program, .devices = devices};
  for (cl_uint i = program->ids.count; i--;) {
    kernel.first.routine = devices[i].routine ? devices[i].routine : kernel.first.routine;
    kernel.first.pocls = devices[i].pocls ? devices[i].pocls : kernel.first.pocls;
  }
  kernel.argument_count = count_arguments(kernel.first);
  kernel.arguments = keep(NULL, kernel.argument_count * sizeof *kernel.arguments);
  kernel.block = keep(NULL, kernel.first.routine ? kernel.first.routine->facts->argument_bytes : 0);
  program->kernel_count++;
  program->object.references++;
  return keep(&kernel, sizeof kernel);
}

static cl_kernel make_kernel(cl_program program, const char *name, cl_int *status) {
  if (!first_executable_build(program) || !name)
    return with_status(NULL, name ? CL_INVALID_PROGRAM_EXECUTABLE : CL_INVALID_VALUE, status);
  struct kernel_device *devices = keep(NULL, program->ids.count * sizeof *devices);
  for (cl_uint i = 0; i < program->ids.count; i++) {
    const struct build *build = program->devices[i].build;
    if (build && build->module)
      devices[i].routine = find_routine(build->module, name);
    else if (build && build->executable)
      devices[i].pocls = pocl.api.clCreateKernel(build->executable, name, NULL);
  }
  cl_kernel kernel = new_kernel(program, devices);
  cl_int problem =
      kernel->first.routine || kernel->first.pocls ? CL_SUCCESS : CL_INVALID_KERNEL_NAME;
  for (cl_uint i = 0; i < program->ids.count && !problem; i++)
    if (is_executable(program->devices[i].build) && !are_alike(kernel, devices[i]))
      problem = CL_INVALID_KERNEL_DEFINITION;
  if (problem)
    release_kernel(kernel);
  // A program's only kernel is sure to be used.
  else if (kernel->first.routine && facts_of(kernel->first.routine->module)->kernel_count == 1)
    foresee_launch(kernel);
  return with_status(problem ? NULL : kernel, problem, status);
}

cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
  if (!is_a(PROGRAM, program) || refuses_late_child())
    return with_status(NULL, is_late_child ? CL_OUT_OF_RESOURCES : CL_INVALID_PROGRAM, status);
  pthread_mutex_lock(&program->lock);
  cl_kernel kernel = make_kernel(program, name, status);
  pthread_mutex_unlock(&program->lock);
  return kernel;
}

// A kernel that is not the same on all devices is left out.
static cl_int make_kernels(cl_program program, cl_uint capacity, cl_kernel *kernels,
                           cl_uint *count) {
  if (!first_executable_build(program))
    return CL_INVALID_PROGRAM_EXECUTABLE;
  struct list names = kernel_names(program);
  if (kernels && capacity < names.count)
    return CL_INVALID_VALUE;
  cl_uint made = 0;
  for (size_t i = 0; kernels && i < names.count; i++) {
    kernels[made] = make_kernel(program, names.items[i], NULL);
    made += kernels[made] != NULL;
  }
  if (count)
    *count = kernels ? made : (cl_uint)names.count;
  return CL_SUCCESS;
}

cl_int create_kernels(cl_program program, cl_uint capacity, cl_kernel *kernels, cl_uint *count) {
  if (!is_a(PROGRAM, program) || refuses_late_child())
    return is_late_child ? CL_OUT_OF_RESOURCES : CL_INVALID_PROGRAM;
  arena_mark mark = mark_arena();
  pthread_mutex_lock(&program->lock);
  cl_int status = make_kernels(program, capacity, kernels, count);
  pthread_mutex_unlock(&program->lock);
  release_arena(mark);
  return status;
}

cl_kernel clone_kernel(cl_kernel kernel, cl_int *status) {
  if (!is_a(KERNEL, kernel))
    return with_status(NULL, CL_INVALID_KERNEL, status);
  cl_uint count = kernel->program->ids.count;
  struct kernel_device *devices = keep(kernel->devices, count * sizeof *devices);
  for (cl_uint i = 0; i < count; i++)
    if (devices[i].pocls)
      devices[i].pocls = pocl.api.clCloneKernel(devices[i].pocls, NULL);
  cl_kernel clone = new_kernel(kernel->program, devices);
  memcpy(clone->arguments, kernel->arguments, clone->argument_count * sizeof *clone->arguments);
  if (kernel->first.routine)
    memcpy(clone->block, kernel->block, kernel->first.routine->facts->argument_bytes);
  return with_status(clone, CL_SUCCESS, status);
}

cl_int retain_kernel(cl_kernel kernel) {
  if (!is_a(KERNEL, kernel))
    return CL_INVALID_KERNEL;
  kernel->object.references++;
  return CL_SUCCESS;
}

cl_int release_kernel(cl_kernel kernel) {
  if (!is_a(KERNEL, kernel))
    return CL_INVALID_KERNEL;
  if (is_late_child || --kernel->object.references)
    return CL_SUCCESS;
  cl_program program = kernel->program;
  for (cl_uint i = 0; i < program->ids.count; i++)
    if (kernel->devices[i].pocls)
      pocl.api.clReleaseKernel(kernel->devices[i].pocls);
  void *owned[] = {kernel->devices, kernel->arguments, kernel->block, kernel};
  for (size_t i = 0; i < COUNT(owned); i++)
    free(owned[i]);
  program->kernel_count--;
  return release_program(program);
}
