#include "executables.h"

#include "compiler/interface.h"

// pocl's own compiler serves a device that is not ours, and its binary joins the executable.
static bool build_foreign(cl_program program, struct program_device *device, const char *options,
                          struct list *log) {
  if (program->is_from_binary)
    return true;
  cl_program own = NULL;
  if (program->source.data)
    own = pocl.api.clCreateProgramWithSource(program->context, 1,
                                             (const char **)&program->source.data, NULL, NULL);
  else if (program->spirv.data)
    own = pocl.api.clCreateProgramWithIL(program->context, program->specialised.data,
                                         program->specialised.size, NULL);
  if (!own) {
    APPEND(log, "demicl: to link for a device other than the CPU, give it a context of its own\n");
    return false;
  }
  bool is_built = pocl.api.clBuildProgram(own, 1, &device->id, options, NULL, NULL) == CL_SUCCESS;
  append_pocl_log(own, device->id, log);
  // pocl has a place for each device of the context, and fills only this one's.
  size_t count = pocls_devices(program->context).count;
  size_t *sizes = allocate(count * sizeof *sizes);
  char **places = allocate(count * sizeof *places);
  pocl.api.clGetProgramInfo(own, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, NULL);
  struct bytes binary = {0};
  for (size_t i = 0; i < count; i++)
    if (sizes[i])
      binary = (struct bytes){places[i] = allocate(sizes[i]), sizes[i]};
  pocl.api.clGetProgramInfo(own, CL_PROGRAM_BINARIES, count * sizeof *places, places, NULL);
  pocl.api.clReleaseProgram(own);
  set_bytes(&device->binary.bytes, binary);
  return is_built && binary.data;
}

static cl_int run_once(cl_context context, cl_device_id device, cl_kernel kernel) {
  cl_int status;
  cl_command_queue queue = pocl.api.clCreateCommandQueue(context, device, 0, &status);
  if (!queue)
    return status;
  status = pocl.api.clEnqueueTask(queue, kernel, 0, NULL, NULL);
  pocl.api.clFinish(queue);
  pocl.api.clReleaseCommandQueue(queue);
  return status;
}

static bool run_constructors(cl_context context, cl_program executable, struct device_list devices,
                             struct list *log) {
  if (!contains(executable_kernels(executable), CONSTRUCTOR_KERNEL))
    return true;
  if (pocl_has("unshared-variables")) {
    APPEND(log, "demicl: a program-scope constructor has a loop or calls a builtin, and on this "
                "pocl kernels share no variables for it to set\n");
    return false;
  }
  cl_int status;
  cl_kernel kernel = pocl.api.clCreateKernel(executable, CONSTRUCTOR_KERNEL, &status);
  for (cl_uint i = 0; i < devices.count && !status; i++)
    if (is_our_device(devices.items[i]))
      status = run_once(context, devices.items[i], kernel);
  if (kernel)
    pocl.api.clReleaseKernel(kernel);
  if (status)
    APPEND(log, format("demicl: the program-scope constructors could not run: error %d\n", status));
  return !status;
}

struct executable make_executable(cl_program program, struct device_list devices, struct code code,
                                  const char *options, struct list *log) {
  cl_device_id *ids = allocate(devices.count * sizeof *ids);
  struct bytes *foreign = allocate(devices.count * sizeof *foreign);
  struct device_list known = pocls_devices(program->context), served = {ids, 0};
  bool has_foreign = false;
  for (cl_uint i = 0; i < devices.count; i++) {
    struct program_device *each = find_device(program, devices.items[i]);
    cl_device_id id = nearest_among(known, each->id);
    if (nearest_among(served, id) == id)
      continue;
    if (!is_our_device(id)) {
      if (!build_foreign(program, each, options, log))
        return (struct executable){0};
      has_foreign = true;
      foreign[served.count] = each->binary.bytes;
    }
    ids[served.count++] = id;
  }
  if (code.is_pocls || !has_our_device(served))
    return (struct executable){load_executable(program->context, served, foreign, code.bytes,
                                               pocl_options(code.flags), log),
                               code.bytes};
  struct executable executable = build_executable(
      program->context, served, has_foreign ? foreign : NULL, code.bytes, code.flags, log);
  if (!executable.program || run_constructors(program->context, executable.program, served, log))
    return executable;
  pocl.api.clReleaseProgram(executable.program);
  return (struct executable){0};
}
