// Passes off a lowered executable's kernels and binaries as those of the application's program.
#include "hooks.h"
#include "lowering.h"
#include "records.h"
#include "spirv.h"

#include <stdlib.h>
#include <string.h>

static bool keep_given(struct record *record, cl_uint count, const cl_device_id *devices,
                       const size_t *sizes, const unsigned char **binaries) {
  record->given = new_binaries(count, devices);
  bool is_kept = record->given.count == count;
  for (cl_uint i = 0; is_kept && i < count; i++)
    is_kept = (record->given.items[i] = copy_bytes(binaries[i], sizes[i])).data;
  return is_kept;
}

cl_program create_program_with_binary(cl_context context, cl_uint count,
                                      const cl_device_id *devices, const size_t *sizes,
                                      const unsigned char **binaries, cl_int *statuses,
                                      cl_int *status) {
  cl_program program =
      next->clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status);
  for (cl_uint i = 0; program && i < count; i++) {
    struct bytes binary = {(char *)binaries[i], sizes[i]};
    if (!is_pocl_cpu(devices[i]) ||
        !(holds(binary, "sub_group") || holds(binary, REQUIRED_SIZE_MARK)))
      continue;
    struct record *record = find_or_add_record(program);
    if (record && keep_given(record, count, devices, sizes, binaries)) {
      read_marks(record, binary);
      return program;
    }
    release_program(program);
    if (status)
      *status = CL_OUT_OF_HOST_MEMORY;
    return NULL;
  }
  return program;
}

cl_int set_specialisation(cl_program program, cl_uint id, size_t size, const void *value) {
  cl_int status = next->clSetProgramSpecializationConstant(program, id, size, value);
  struct bytes module = status ? (struct bytes){0} : program_info(program, CL_PROGRAM_IL);
  bool is_needed = spirv_may_use_sub_groups(module);
  free(module.data);
  if (!is_needed)
    return status;
  struct record *record = find_or_add_record(program);
  struct specialisation *added = record ? calloc(1, sizeof *added) : NULL;
  if (!added)
    return CL_OUT_OF_HOST_MEMORY;
  *added = (struct specialisation){.id = id, .value = copy_bytes(value, size)};
  struct specialisation **end = &record->specialisations;
  while (*end)
    end = &(*end)->next;
  *end = added;
  return added->value.data ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_int retain_program(cl_program program) {
  struct record *record = find_record(program);
  if (record)
    record->references++;
  return next->clRetainProgram(program);
}

// The record goes first, because another thread's new program may then get the same address.
cl_int release_program(cl_program program) {
  struct record *record = find_record(program);
  if (record)
    release_record(record);
  return next->clReleaseProgram(program);
}

static cl_program executable_of(const struct record *record, cl_program program) {
  return record && record->build.executable ? record->build.executable : program;
}

static bool has_failed(const struct record *record) {
  return record && record->build.log && !record->build.executable;
}

cl_int get_program_info(cl_program program, cl_program_info what, size_t capacity, void *value,
                        size_t *size) {
  if (what == CL_PROGRAM_BINARY_SIZES || what == CL_PROGRAM_BINARIES ||
      what == CL_PROGRAM_NUM_KERNELS || what == CL_PROGRAM_KERNEL_NAMES ||
      what == CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT ||
      what == CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT)
    program = executable_of(find_record(program), program);
  return next->clGetProgramInfo(program, what, capacity, value, size);
}

cl_int get_build_info(cl_program program, cl_device_id device, cl_program_build_info what,
                      size_t capacity, void *value, size_t *size) {
  static const cl_build_status failure = CL_BUILD_ERROR;
  static const cl_program_binary_type no_binary = CL_PROGRAM_BINARY_TYPE_NONE;
  const struct record *record = find_record(program);
  struct reply reply = {capacity, value, size};
  cl_build_status ignored;
  // pocl judges the arguments.
  if (record && !next->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS,
                                             sizeof ignored, &ignored, NULL)) {
    const struct build *build = &record->build;
    if (what == CL_PROGRAM_BUILD_OPTIONS && build->options)
      return answer(reply, build->options, strlen(build->options) + 1);
    if (what == CL_PROGRAM_BUILD_LOG && build->log)
      return answer(reply, build->log, strlen(build->log) + 1);
    if (what == CL_PROGRAM_BUILD_STATUS && has_failed(record))
      return answer(reply, &failure, sizeof failure);
    if (what == CL_PROGRAM_BINARY_TYPE && has_failed(record))
      return answer(reply, &no_binary, sizeof no_binary);
    program = executable_of(record, program);
  }
  return next->clGetProgramBuildInfo(program, device, what, capacity, value, size);
}

// To pocl the kernel keeps only the executable alive.
static void count_kernel(struct record *record) {
  if (!record)
    return;
  record->kernel_references++;
  retain_program(record->program);
}

cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
  struct record *record = find_record(program);
  if (has_failed(record)) {
    if (status)
      *status = CL_INVALID_PROGRAM_EXECUTABLE;
    return NULL;
  }
  cl_kernel kernel = next->clCreateKernel(executable_of(record, program), name, status);
  if (kernel)
    count_kernel(record);
  return kernel;
}

cl_int create_kernels(cl_program program, cl_uint capacity, cl_kernel *kernels, cl_uint *count) {
  struct record *record = find_record(program);
  if (!record)
    return next->clCreateKernelsInProgram(program, capacity, kernels, count);
  if (has_failed(record))
    return CL_INVALID_PROGRAM_EXECUTABLE;
  cl_uint made = 0;
  cl_int status =
      next->clCreateKernelsInProgram(executable_of(record, program), capacity, kernels, &made);
  for (cl_uint i = 0; status == CL_SUCCESS && kernels && i < made; i++)
    count_kernel(record);
  if (status == CL_SUCCESS && count)
    *count = made;
  return status;
}

cl_kernel clone_kernel(cl_kernel kernel, cl_int *status) {
  cl_kernel clone = next->clCloneKernel(kernel, status);
  if (clone)
    count_kernel(find_record_of_kernel(clone));
  return clone;
}

cl_int retain_kernel(cl_kernel kernel) {
  count_kernel(find_record_of_kernel(kernel));
  return next->clRetainKernel(kernel);
}

cl_int release_kernel(cl_kernel kernel) {
  struct record *record = find_record_of_kernel(kernel);
  cl_int status = next->clReleaseKernel(kernel);
  if (record) {
    record->kernel_references--;
    release_program(record->program);
  }
  return status;
}

cl_int get_kernel_info(cl_kernel kernel, cl_kernel_info what, size_t capacity, void *value,
                       size_t *size) {
  const struct record *record = what == CL_KERNEL_PROGRAM ? find_record_of_kernel(kernel) : NULL;
  if (record)
    return answer((struct reply){capacity, value, size}, &record->program, sizeof(cl_program));
  return next->clGetKernelInfo(kernel, what, capacity, value, size);
}
