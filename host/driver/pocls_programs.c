#include "pocls_programs.h"

#include "reply.h"

struct list executable_kernels(cl_program executable) {
  size_t size = 0;
  pocl.api.clGetProgramInfo(executable, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
  char *names = allocate(size + 1);
  pocl.api.clGetProgramInfo(executable, CL_PROGRAM_KERNEL_NAMES, size, names, NULL);
  return split(names, ";");
}

static void append_log(cl_program executable, cl_device_id device, struct list *log) {
  size_t size = 0;
  pocl.api.clGetProgramBuildInfo(executable, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  char *text = allocate(size + 1);
  pocl.api.clGetProgramBuildInfo(executable, device, CL_PROGRAM_BUILD_LOG, size, text, NULL);
  APPEND(log, text);
}

// pocl has a place for each device of the context, and fills only the one that it built for.
static struct bytes binary_of(cl_program executable, cl_context context) {
  size_t count = pocls_devices(context).count, *sizes = allocate(count * sizeof *sizes);
  char **places = allocate(count * sizeof *places);
  pocl.api.clGetProgramInfo(executable, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes,
                            NULL);
  struct bytes binary = {0};
  for (size_t i = 0; i < count; i++)
    if (sizes[i])
      binary = (struct bytes){places[i] = allocate(sizes[i]), sizes[i]};
  pocl.api.clGetProgramInfo(executable, CL_PROGRAM_BINARIES, count * sizeof *places, places, NULL);
  return binary;
}

static cl_program create_for(cl_program program, cl_device_id id, struct bytes binary,
                             cl_int *status) {
  if (program->source.data)
    return pocl.api.clCreateProgramWithSource(program->context, 1,
                                              (const char **)&program->source.data, NULL, status);
  if (program->spirv.data)
    return pocl.api.clCreateProgramWithIL(program->context, program->specialised.data,
                                          program->specialised.size, status);
  return pocl.api.clCreateProgramWithBinary(program->context, 1, &id, &binary.size,
                                            (const unsigned char **)&binary.data, NULL, status);
}

cl_program build_with_pocl(cl_program program, struct program_device *device, const char *options,
                           struct list *log) {
  if (program->built_in) {
    pocl.api.clRetainProgram(program->built_in);
    return program->built_in;
  }
  cl_device_id id = nearest_among(pocls_devices(program->context), device->id);
  cl_int status;
  cl_program executable = create_for(program, id, device->binary.bytes, &status);
  if (executable) {
    status = pocl.api.clBuildProgram(executable, 1, &id, options, NULL, NULL);
    append_log(executable, id, log);
  }
  if (!status && !program->is_from_binary)
    set_bytes(&device->binary.bytes, binary_of(executable, program->context));
  if (!status)
    return executable;
  APPEND(log, format("demicl: pocl could not build the program: error %d\n", status));
  if (executable)
    pocl.api.clReleaseProgram(executable);
  return NULL;
}

// Our queues take only our kernels.
static cl_program adopt(cl_program built_in, cl_context context, struct device_list devices,
                        cl_int *status) {
  if (!built_in || !has_only_our_devices(context))
    return built_in;
  cl_program program = new_program(context, devices);
  program->built_in = built_in;
  cl_int problem = pocl.api.clBuildProgram(built_in, 0, NULL, NULL, NULL, NULL);
  problem = problem ? problem : build_program(program, 0, NULL, NULL, NULL, NULL);
  if (problem)
    release_program(program);
  return with_status(problem ? NULL : program, problem, status);
}

cl_program create_with_built_in_kernels(cl_context context, cl_uint count,
                                        const cl_device_id *devices, const char *names,
                                        cl_int *status) {
  return adopt(pocl.api.clCreateProgramWithBuiltInKernels(context, count, devices, names, status),
               context, (struct device_list){devices, count}, status);
}

cl_program create_with_defined_kernels(cl_context context, cl_uint count,
                                       const cl_device_id *devices, cl_uint kernel_count,
                                       const void *ids, const char **names, const void **attributes,
                                       cl_int *supports, cl_int *status) {
  return adopt(POCLS(create_with_defined_kernels, "clCreateProgramWithDefinedBuiltInKernelsEXP")(
                   context, count, devices, kernel_count, ids, names, attributes, supports, status),
               context, (struct device_list){devices, count}, status);
}
