// demicl info: what is in use, as a program finds it through the loader.
#include "commands.h"
#include "config.h"
#include "environment.h"
#include "pocl/installation.h"
#include "support/cache.h"

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROBE_NAN = 0x7fc12345, PROBE_NAN_AS_HALF = 0x7e09 };

struct probe {
  cl_uint variant, has_half_conversion, lanes, nan;
  cl_half stored[2];
};

static void check(cl_int status, const char *action) {
  if (status != CL_SUCCESS)
    die("OpenCL error %d while trying to %s. Set POCL_DEBUG=err to see why.", status, action);
}

static const char *device_text(cl_device_id device, cl_device_info what) {
  size_t size = 0;
  check(clGetDeviceInfo(device, what, 0, NULL, &size), "query the device");
  char *text = allocate(size);
  check(clGetDeviceInfo(device, what, size, text, NULL), "query the device");
  return text;
}

static cl_device_id find_device(void) {
  cl_uint count = 0;
  clGetPlatformIDs(0, NULL, &count);
  cl_platform_id *platforms = allocate(count * sizeof *platforms);
  clGetPlatformIDs(count, platforms, NULL);
  for (cl_uint i = 0; i < count; i++) {
    cl_device_id device;
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &device, NULL) == CL_SUCCESS &&
        strstr(device_text(device, CL_DRIVER_VERSION), " demicl "))
      return device;
  }
  die("the OpenCL loader shows no device of demicl's");
}

static struct probe run_probe(cl_device_id device) {
  const char *source = "uint __demicl_variant_index(void);\n"
                       "uint __demicl_has_half_conversion(void);\n"
                       "kernel void probe(global uint *words) {\n"
                       "  words[0] = __demicl_variant_index();\n"
                       "  words[1] = __demicl_has_half_conversion();\n"
                       "  words[2] = sub_group_non_uniform_reduce_add(1);\n"
                       "  vstore_half(as_float(words[3]), 0, (global half *)(words + 4));\n"
                       "}\n";
  struct probe probe = {.nan = PROBE_NAN};
  cl_int status;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "make a context");
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status, "make a program");
  if (clBuildProgram(program, 0, NULL, "", NULL, NULL) != CL_SUCCESS) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = allocate(size + 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    die("the test kernel does not build:\n%s", log);
  }
  cl_kernel kernel = clCreateKernel(program, "probe", &status);
  check(status, "make a kernel");
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  check(status, "make a queue");
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof probe, &probe, &status);
  check(status, "make a buffer");
  size_t items = 64;
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer), "pass a buffer");
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL),
        "run a kernel");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof probe, &probe, 0, NULL, NULL),
        "read a result");
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseContext(context);
  return probe;
}

int info_command(int argc, char **argv) {
  static const struct option options[] = {{"help", no_argument, NULL, 'h'}, {0}};
  next_option(argc, argv, ":h", options);
  refuse_arguments(argc, argv);
  apply_settings(driver_settings((struct list){0}));
  cl_device_id device = find_device();
  printf("demicl:     " DEMICL_VERSION " (%s)\n", private_folder());
  printf("driver:     %s/" DRIVER_NAME "\n", private_folder());
  printf("pocl:       %s (%s)\n", split(device_text(device, CL_DRIVER_VERSION), " ").items[0],
         path_of(POCL_LIBRARY));
  printf("LLVM:       " POCL_LLVM_VERSION " (%s)\n", path_of(CLANG));
  printf("device:     %s\n", device_text(device, CL_DEVICE_NAME));
  printf("cache:      %s\n", cache_folder());
  fflush(stdout);

  struct probe probe = run_probe(device);
  if (probe.stored[0] != PROBE_NAN_AS_HALF)
    die("vstore_half of the NaN 0x%x gave 0x%04x, not 0x%04x: the builtin is not demicl's",
        PROBE_NAN, probe.stored[0], PROBE_NAN_AS_HALF);
  printf("variant:    %s (%s), %s conversion\n", targets[probe.variant].name,
         targets[probe.variant].cpu, probe.has_half_conversion ? "hardware" : "portable");
  printf("check:      demicl answers (a kernel stored the NaN 0x%x as 0x%04x)\n", PROBE_NAN,
         probe.stored[0]);
  if (strstr(device_text(device, CL_DEVICE_EXTENSIONS), "cl_khr_fp16"))
    puts("fp16:       the device reports cl_khr_fp16");
  else if (!DEMICL_WITHOUT_FP16)
    die("the device does not report cl_khr_fp16");
  printf("sub-groups: of %u lanes, or of 4, 16 or 32 on request\n", probe.lanes);
  return EXIT_SUCCESS;
}
