#include "twins.h"

#include "program.h"
#include "registry.h"

#include <stdlib.h>
#include <string.h>

struct family {
  _Atomic cl_uint references;
  cl_kernel twins[];
};

static struct registry families = EMPTY_REGISTRY;

void join_twins(const cl_kernel *kernels) {
  size_t count = 1;
  while (kernels[count])
    count++;
  if (count == 1)
    return;
  struct family *family = keep(NULL, sizeof *family + count * sizeof *kernels);
  family->references = 1;
  memcpy(family->twins, kernels + 1, count * sizeof *kernels);
  enter(&families, kernels[0], family);
}

const cl_kernel *twins_of(cl_kernel kernel) {
  const struct family *family = look_up(&families, kernel);
  return family ? family->twins : NULL;
}

void retain_twins(cl_kernel kernel) {
  struct family *family = look_up(&families, kernel);
  if (family)
    family->references++;
}

void release_twins(cl_kernel kernel) {
  struct family *family = look_up(&families, kernel);
  if (!family || --family->references)
    return;
  unregister(&families, kernel);
  for (const cl_kernel *twin = family->twins; *twin; twin++)
    pocl.api.clReleaseKernel(*twin);
  free(family);
}

// A program that has kernels cannot be built again, so this needs no lock.
cl_kernel twin_for(cl_kernel kernel, cl_device_id device) {
  const cl_kernel *twin = twins_of(kernel);
  const struct program_device *found = twin ? find_device(program_of_kernel(kernel), device) : NULL;
  for (; found && *twin; twin++)
    if (build_of_kernel(*twin) == found->build)
      return *twin;
  return kernel;
}

static cl_kernel twin_for_queue(cl_kernel kernel, cl_command_queue queue) {
  cl_device_id device = NULL;
  if (twins_of(kernel))
    pocl.api.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
  return twin_for(kernel, device);
}

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  cl_int status = pocl.api.clSetKernelArg(kernel, index, size, value);
  for (const cl_kernel *twin = twins_of(kernel); twin && *twin && !status; twin++)
    status = pocl.api.clSetKernelArg(*twin, index, size, value);
  return status;
}

cl_int set_shared_argument(cl_kernel kernel, cl_uint index, const void *address) {
  cl_int status = pocl.api.clSetKernelArgSVMPointer(kernel, index, address);
  for (const cl_kernel *twin = twins_of(kernel); twin && *twin && !status; twin++)
    status = pocl.api.clSetKernelArgSVMPointer(*twin, index, address);
  return status;
}

static cl_int set_through(const char *name, cl_kernel kernel, cl_uint index, cl_ulong address) {
  cl_int (*pocls)(cl_kernel, cl_uint, cl_ulong);
  *(void **)&pocls = pocl.api.clGetExtensionFunctionAddressForPlatform(pocl.platform, name);
  cl_int status = pocls(kernel, index, address);
  for (const cl_kernel *twin = twins_of(kernel); twin && *twin && !status; twin++)
    status = pocls(*twin, index, address);
  return status;
}

cl_int set_unified_argument(cl_kernel kernel, cl_uint index, cl_ulong address) {
  return set_through("clSetKernelArgMemPointerINTEL", kernel, index, address);
}

cl_int set_address_argument(cl_kernel kernel, cl_uint index, cl_ulong address) {
  return set_through("clSetKernelArgDevicePointerEXT", kernel, index, address);
}

cl_int set_execution_info(cl_kernel kernel, cl_kernel_exec_info what, size_t size,
                          const void *value) {
  cl_int status = pocl.api.clSetKernelExecInfo(kernel, what, size, value);
  for (const cl_kernel *twin = twins_of(kernel); twin && *twin && !status; twin++)
    status = pocl.api.clSetKernelExecInfo(*twin, what, size, value);
  return status;
}

cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local, cl_uint count,
                     const cl_event *awaited, cl_event *event) {
  return pocl.api.clEnqueueNDRangeKernel(queue, twin_for_queue(kernel, queue), dimensions, offset,
                                         global, local, count, awaited, event);
}

cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint count,
                    const cl_event *awaited, cl_event *event) {
  return pocl.api.clEnqueueTask(queue, twin_for_queue(kernel, queue), count, awaited, event);
}

// The headers' types for cl_khr_command_buffer change with its version, but not their sizes.
static cl_command_queue only_queue_of(void *buffer) {
  enum { QUEUES = 0x1294 };
  cl_int (*query)(void *, cl_uint, size_t, void *, size_t *);
  *(void **)&query =
      pocl.api.clGetExtensionFunctionAddressForPlatform(pocl.platform, "clGetCommandBufferInfoKHR");
  cl_command_queue queue = NULL;
  query(buffer, QUEUES, sizeof queue, &queue, NULL);
  return queue;
}

cl_int record_range(void *buffer, cl_command_queue queue, const void *properties, cl_kernel kernel,
                    cl_uint dimensions, const size_t *offset, const size_t *global,
                    const size_t *local, cl_uint count, const void *awaited, void *point,
                    void *handle) {
  __typeof__(&record_range) pocls;
  *(void **)&pocls =
      pocl.api.clGetExtensionFunctionAddressForPlatform(pocl.platform, "clCommandNDRangeKernelKHR");
  if (twins_of(kernel))
    kernel = twin_for_queue(kernel, queue ? queue : only_queue_of(buffer));
  return pocls(buffer, queue, properties, kernel, dimensions, offset, global, local, count, awaited,
               point, handle);
}
