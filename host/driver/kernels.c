// Kernels are pocl's, and to pocl they keep only the executable alive. Here they keep our program.
#include "kernels.h"

#include "compiler/interface.h"
#include "reply.h"
#include "twins.h"

#include <string.h>

static void count_kernel(cl_program program) {
  if (!program)
    return;
  program->kernel_references++;
  program->references++;
}

struct list kernel_names(cl_program program) {
  const cl_program *executables = executables_of(program);
  struct list all = executable_kernels(*executables), names = {0};
  for (size_t i = 0; i < all.count; i++) {
    bool is_offered = strcmp(all.items[i], CONSTRUCTOR_KERNEL) != 0;
    for (const cl_program *other = executables + 1; *other; other++)
      is_offered &= contains(executable_kernels(*other), all.items[i]);
    const char *full_name = find_mark(*executables, FULL_NAME_MARK, all.items[i]);
    if (is_offered)
      APPEND(&names, *full_name ? full_name : all.items[i]);
  }
  return names;
}

static cl_uint count_arguments(cl_kernel kernel) {
  cl_uint count = 0;
  pocl.api.clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
  return count;
}

// Makes the application's kernel of these, which has the rest as its twins. NULL if any is missing
// or differs from the first.
static cl_kernel adopt(cl_program program, const cl_kernel *kernels, size_t count) {
  bool are_alike = true;
  for (size_t i = 0; i < count; i++)
    are_alike &= kernels[i] && count_arguments(kernels[i]) == count_arguments(kernels[0]);
  for (size_t i = 0; i < count && !are_alike; i++)
    if (kernels[i])
      pocl.api.clReleaseKernel(kernels[i]);
  if (!are_alike)
    return NULL;
  join_twins(kernels);
  count_kernel(program);
  return kernels[0];
}

static cl_kernel make_kernel(cl_program program, const char *name, cl_int *place) {
  const cl_program *executables = executables_of(program);
  cl_kernel *kernels = allocate((program->ids.count + 1) * sizeof *kernels);
  cl_int status = CL_INVALID_PROGRAM_EXECUTABLE;
  size_t count = 0;
  bool has_any = false;
  for (; executables[count]; count++) {
    const char *short_name = name ? name_for_pocl(name) : NULL;
    bool is_shortened =
        short_name != name && *find_mark(executables[count], FULL_NAME_MARK, short_name);
    kernels[count] =
        pocl.api.clCreateKernel(executables[count], is_shortened ? short_name : name, &status);
    has_any |= kernels[count] != NULL;
  }
  if (!has_any)
    return with_status(NULL, status, place);
  cl_kernel kernel = adopt(program, kernels, count);
  return with_status(kernel, kernel ? CL_SUCCESS : CL_INVALID_KERNEL_DEFINITION, place);
}

cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
  if (!is_our_program(program))
    return pocl.api.clCreateKernel(program, name, status);
  arena_mark mark = mark_arena();
  pthread_mutex_lock(&program->lock);
  cl_kernel kernel = make_kernel(program, name, status);
  pthread_mutex_unlock(&program->lock);
  release_arena(mark);
  return kernel;
}

// A kernel that is not the same on all devices is left out.
static cl_int make_kernels(cl_program program, cl_uint capacity, cl_kernel *kernels,
                           cl_uint *count) {
  if (!*executables_of(program))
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
  if (!is_our_program(program))
    return pocl.api.clCreateKernelsInProgram(program, capacity, kernels, count);
  arena_mark mark = mark_arena();
  pthread_mutex_lock(&program->lock);
  cl_int status = make_kernels(program, capacity, kernels, count);
  pthread_mutex_unlock(&program->lock);
  release_arena(mark);
  return status;
}

cl_kernel clone_kernel(cl_kernel kernel, cl_int *status) {
  cl_kernel clone = pocl.api.clCloneKernel(kernel, status);
  cl_program program = clone ? program_of_kernel(clone) : NULL;
  if (!program)
    return clone;
  arena_mark mark = mark_arena();
  cl_kernel *clones = allocate((program->ids.count + 1) * sizeof *clones);
  size_t count = 0;
  clones[count++] = clone;
  for (const cl_kernel *twin = twins_of(kernel); twin && *twin; twin++)
    clones[count++] = pocl.api.clCloneKernel(*twin, NULL);
  clone = adopt(program, clones, count);
  release_arena(mark);
  return with_status(clone, clone ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, status);
}

cl_int retain_kernel(cl_kernel kernel) {
  count_kernel(program_of_kernel(kernel));
  retain_twins(kernel);
  return pocl.api.clRetainKernel(kernel);
}

cl_int release_kernel(cl_kernel kernel) {
  cl_program program = program_of_kernel(kernel);
  release_twins(kernel);
  cl_int status = pocl.api.clReleaseKernel(kernel);
  if (program) {
    program->kernel_references--;
    release_program(program);
  }
  return status;
}

cl_int get_kernel_info(cl_kernel kernel, cl_kernel_info what, size_t capacity, void *value,
                       size_t *size) {
  struct reply reply = {capacity, value, size};
  cl_program program = program_of_kernel(kernel);
  if (program && what == CL_KERNEL_PROGRAM)
    return ANSWER(reply, cl_program, program);
  arena_mark mark = mark_arena();
  const char *text = NULL;
  if (program && what == CL_KERNEL_ATTRIBUTES && program->source.data)
    text = kernel_mark(kernel, ATTRIBUTES_MARK);
  else if (what == CL_KERNEL_FUNCTION_NAME && *kernel_mark(kernel, FULL_NAME_MARK))
    text = kernel_mark(kernel, FULL_NAME_MARK);
  cl_int status = text ? answer_text(reply, text)
                       : pocl.api.clGetKernelInfo(kernel, what, capacity, value, size);
  release_arena(mark);
  return status;
}
