// Setting a kernel's arguments.
#include "forks.h"
#include "kernel.h"
#include "program.h"

#include <CL/cl_ext.h>
#include <string.h>

void foresee_launch(cl_kernel kernel) {
  struct routine *routine = kernel->first.routine;
  if (kernel->is_foreseen || !routine)
    return;
  kernel->is_foreseen = true;
  for (cl_uint i = 0; i < kernel->argument_count; i++)
    if (arguments_of(routine)[i].kind == IMAGE || arguments_of(routine)[i].kind == SAMPLER)
      return;
  request(find_compilation(routine, &(struct variant){0}, SIZE_MAX), FORESEEN);
}

// `name` is such as image2d_array_t.
static bool is_image_of(const char *name, cl_mem_object_type type) {
  int dimensions = type == CL_MEM_OBJECT_IMAGE3D ? '3' : type < CL_MEM_OBJECT_IMAGE1D ? '2' : '1';
  bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  return type != CL_MEM_OBJECT_BUFFER && strchr(name, dimensions) &&
         is_array == (strstr(name, "array") != NULL);
}

static cl_int check_memory(cl_kernel kernel, const struct argument_facts *facts, cl_mem handle) {
  const struct module *module = kernel->first.routine->module;
  struct memory *memory = hold_memory(kernel->program->context, handle, NULL);
  if (!memory)
    return CL_INVALID_MEM_OBJECT;
  cl_mem_object_type type = memory->type;
  cl_mem_flags flags = memory->flags;
  drop_memory(memory);
  if (facts->kind != IMAGE)
    return type == CL_MEM_OBJECT_BUFFER ? CL_SUCCESS : CL_INVALID_MEM_OBJECT;
  if (!is_image_of(at(module, facts->base_type_at), type))
    return CL_INVALID_MEM_OBJECT;
  const char *access = at(module, facts->access_at);
  return (flags & CL_MEM_WRITE_ONLY && strcmp(access, "read_only") == 0) ||
                 (flags & CL_MEM_READ_ONLY && strcmp(access, "write_only") == 0)
             ? CL_INVALID_ARG_VALUE
             : CL_SUCCESS;
}

static cl_int take_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value,
                            struct argument *argument) {
  const struct argument_facts *facts = &arguments_of(kernel->first.routine)[index];
  char *place = kernel->block + facts->offset;
  if (facts->kind == LOCAL_POINTER) {
    argument->local_bytes = size;
    return value ? CL_INVALID_ARG_VALUE : size ? CL_SUCCESS : CL_INVALID_ARG_SIZE;
  }
  bool is_pointer = facts->kind == GLOBAL_POINTER || facts->kind == CONSTANT_POINTER;
  if (!value && !is_pointer)
    return facts->kind == SAMPLER ? CL_INVALID_SAMPLER : CL_INVALID_ARG_VALUE;
  if (size != (facts->kind == BY_VALUE ? facts->size : sizeof(void *)))
    return CL_INVALID_ARG_SIZE;
  if (facts->kind == BY_VALUE) {
    memcpy(place, value, size);
    return CL_SUCCESS;
  }
  void *handle = NULL;
  if (value)
    memcpy(&handle, value, sizeof handle);
  uint64_t bits = facts->kind == SAMPLER ? sampler_bits(handle) : 0;
  cl_int status = facts->kind == SAMPLER  ? (bits ? CL_SUCCESS : CL_INVALID_SAMPLER)
                  : handle || !is_pointer ? check_memory(kernel, facts, argument->memory = handle)
                                          : CL_SUCCESS;
  if (!status)
    memcpy(place, &bits, sizeof bits);
  return status;
}

// pocl knows an image of ours only as a buffer.
static cl_int pass_to_pocl(cl_kernel kernel, cl_uint index, size_t size, const void *value,
                           struct argument *argument) {
  cl_mem handle = NULL;
  if (value && size == sizeof handle)
    memcpy(&handle, value, size);
  struct memory *memory = find_memory(handle);
  if (memory) {
    argument->memory = handle;
    handle = memory->type == CL_MEM_OBJECT_BUFFER ? handle : pocls_image(memory);
  }
  cl_int status = CL_SUCCESS;
  for (cl_uint i = 0; i < kernel->program->ids.count && !status; i++)
    if (kernel->devices[i].pocls)
      status =
          pocl.api.clSetKernelArg(kernel->devices[i].pocls, index, size, memory ? &handle : value);
  return status;
}

static cl_int check_index(cl_kernel kernel, cl_uint index) {
  return !is_a(KERNEL, kernel)             ? CL_INVALID_KERNEL
         : refuses_late_child()            ? CL_OUT_OF_RESOURCES
         : index >= kernel->argument_count ? CL_INVALID_ARG_INDEX
                                           : CL_SUCCESS;
}

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  struct argument argument = {.is_set = true};
  cl_int status = check_index(kernel, index);
  if (!status && kernel->first.routine)
    status = take_argument(kernel, index, size, value, &argument);
  if (!status && kernel->first.pocls)
    status = pass_to_pocl(kernel, index, size, value, &argument);
  if (status)
    return status;
  kernel->arguments[index] = argument;
  foresee_launch(kernel);
  return CL_SUCCESS;
}

// `pocls` is pocl's function for that kind of address, and `no_pointer` its status for an argument
// of another kind.
static cl_int set_address(cl_int (*pocls)(cl_kernel, cl_uint, const void *), cl_kernel kernel,
                          cl_uint index, const void *address, cl_int no_pointer) {
  if (kernel && table_of(kernel) != &our_table)
    return pocls(kernel, index, address);
  cl_int status = check_index(kernel, index);
  for (cl_uint i = 0; !status && i < kernel->program->ids.count; i++)
    if (kernel->devices[i].pocls)
      status = pocls(kernel->devices[i].pocls, index, address);
  if (!status && kernel->first.routine) {
    const struct argument_facts *facts = &arguments_of(kernel->first.routine)[index];
    if (facts->kind != GLOBAL_POINTER && facts->kind != CONSTANT_POINTER)
      return no_pointer;
    memcpy(kernel->block + facts->offset, &address, sizeof address);
  }
  if (!status)
    kernel->arguments[index] = (struct argument){.is_set = true};
  return status;
}

cl_int set_shared_argument(cl_kernel kernel, cl_uint index, const void *address) {
  return set_address(pocl.api.clSetKernelArgSVMPointer, kernel, index, address,
                     CL_INVALID_ARG_VALUE);
}

cl_int set_unified_argument(cl_kernel kernel, cl_uint index, const void *address) {
  return set_address(POCLS(set_unified_argument, "clSetKernelArgMemPointerINTEL"), kernel, index,
                     address, CL_INVALID_ARG_VALUE);
}

// The address is a 64-bit number, which is passed as a pointer is.
cl_int set_device_argument(cl_kernel kernel, cl_uint index, const void *address) {
  return set_address(POCLS(set_device_argument, "clSetKernelArgDevicePointerEXT"), kernel, index,
                     address, CL_INVALID_ARG_INDEX);
}

// All memory is within reach of our kernels anyway.
cl_int set_execution_info(cl_kernel kernel, cl_kernel_exec_info what, size_t size,
                          const void *value) {
  enum { DEVICE_ADDRESSES = 0x5002 };
  if (!is_a(KERNEL, kernel))
    return CL_INVALID_KERNEL;
  bool is_list = what == CL_KERNEL_EXEC_INFO_SVM_PTRS ||
                 what == CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL || what == DEVICE_ADDRESSES;
  bool is_flag = what == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM ||
                 (what >= CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL &&
                  what <= CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL);
  cl_int status = (is_list && size % sizeof(void *) == 0 && (value || !size)) ||
                          (is_flag && size == sizeof(cl_bool) && value)
                      ? CL_SUCCESS
                      : CL_INVALID_VALUE;
  for (cl_uint i = 0; !status && i < kernel->program->ids.count; i++)
    if (kernel->devices[i].pocls)
      status = pocl.api.clSetKernelExecInfo(kernel->devices[i].pocls, what, size, value);
  return status;
}
