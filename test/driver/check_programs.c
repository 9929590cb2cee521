// check-programs NAME: one of the checks below, of what needs more of the API than run-kernel has.
#include "opencl.h"

#include <CL/cl_ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_program from_source(cl_context context, const char *source) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  CHECK_CL(status);
  return program;
}

static cl_program compiled(cl_context context, const char *source, const char *options) {
  cl_program program = from_source(context, source);
  CHECK_CL(clCompileProgram(program, 0, NULL, options, 0, NULL, NULL, NULL, NULL));
  return program;
}

// What the kernel k(global uint *) leaves there. A clone runs, with the argument of its original.
static cl_uint result_of(struct device device, cl_program program) {
  cl_uint value = 0;
  cl_int status;
  cl_mem buffer = make_buffer(device, sizeof value, &value);
  cl_kernel kernel;
  CHECK_CL(clCreateKernelsInProgram(program, 1, &kernel, NULL));
  set_buffer(kernel, 0, buffer);
  cl_kernel clone = clCloneKernel(kernel, &status);
  CHECK_CL(status);
  clReleaseKernel(kernel);
  launch(device, clone, 1, 1);
  read_buffer(device, buffer, sizeof value, &value);
  clReleaseKernel(clone);
  clReleaseMemObject(buffer);
  return value;
}

static const char *build_text(cl_program program, cl_device_id device, cl_program_build_info what) {
  static char text[1 << 22];
  CHECK_CL(clGetProgramBuildInfo(program, device, what, sizeof text, text, NULL));
  return text;
}

static void show(const char *label, const struct device devices[2], cl_program program) {
  printf("%s:", label);
  for (int i = 0; i < 2; i++)
    printf(" %u [%s]", result_of(devices[i], program),
           build_text(program, devices[i].id, CL_PROGRAM_BUILD_OPTIONS));
  puts("");
}

static cl_program reloaded(cl_context context, const cl_device_id ids[2], cl_program program) {
  size_t sizes[2];
  cl_int status;
  CHECK_CL(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL));
  unsigned char *binaries[] = {checked_calloc(sizes[0], 1), checked_calloc(sizes[1], 1)};
  CHECK_CL(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binaries, binaries, NULL));
  program = clCreateProgramWithBinary(context, 2, ids, sizes, (const unsigned char **)binaries,
                                      NULL, &status);
  CHECK_CL(status);
  CHECK_CL(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  free(binaries[0]);
  free(binaries[1]);
  return program;
}

static void check_builds_apart(const cl_device_id ids[2]) {
  static const char *const options[] = {"-DVALUE=11", "-DVALUE=22"};
  cl_int status;
  cl_context context = clCreateContext(NULL, 2, ids, NULL, NULL, &status);
  CHECK_CL(status);
  const char *source = "kernel void k(global uint *p MORE) { *p = VALUE; }";
  char text[128];
  snprintf(text, sizeof text, "#ifndef MORE\n#define MORE\n#endif\n%s", source);
  cl_program built = from_source(context, text), object = from_source(context, text);
  struct device devices[2];
  for (int i = 0; i < 2; i++) {
    devices[i] = (struct device){
        ids[i], context, clCreateCommandQueueWithProperties(context, ids[i], NULL, &status)};
    CHECK_CL(status);
    CHECK_CL(clBuildProgram(built, 1, &ids[i], options[i], NULL, NULL));
    CHECK_CL(clCompileProgram(object, 1, &ids[i], options[i], 0, NULL, NULL, NULL, NULL));
  }
  show("built", devices, built);
  cl_program linked = clLinkProgram(context, 0, NULL, "", 1, &object, NULL, NULL, &status);
  CHECK_CL(status);
  show("linked", devices, linked);
  cl_program loaded = reloaded(context, ids, built);
  show("loaded", devices, loaded);

  CHECK_CL(clBuildProgram(built, 1, &ids[1], "-DVALUE=1 -DMORE=\",int x\"", NULL, NULL));
  clCreateKernel(built, "k", &status);
  printf("another signature: %d\n", status);
  status = clBuildProgram(built, 1, &ids[1], "", NULL, NULL);
  printf("a failure: %d, and the other gives %u\n", status, result_of(devices[0], built));

  cl_program programs[] = {built, object, linked, loaded};
  for (size_t i = 0; i < COUNT(programs); i++)
    clReleaseProgram(programs[i]);
  for (int i = 0; i < 2; i++)
    clReleaseCommandQueue(devices[i].queue);
  clReleaseContext(context);
}

static void check_sub_devices(struct device device) {
  static const cl_device_partition_property two[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0};
  cl_device_id ids[2];
  CHECK_CL(clCreateSubDevices(device.id, two, 2, ids, NULL));
  check_builds_apart(ids);
  clReleaseDevice(ids[0]);
  clReleaseDevice(ids[1]);
}

static void check_devices(struct device device) {
  cl_platform_id platform;
  cl_device_id ids[2];
  CHECK_CL(clGetDeviceInfo(device.id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL));
  CHECK_CL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 2, ids, NULL));
  check_builds_apart(ids);
}

// One word and the whole are each longer than the system allows for a command.
static void check_long_options(struct device device) {
  enum { ITEMS = 40000, FOLDERS = 20000 };
  char *options;
  size_t size;
  FILE *text = open_memstream(&options, &size);
  fputs("-DTABLE=0", text);
  for (int i = 1; i < ITEMS; i++)
    fprintf(text, ",%d", i);
  for (int i = 0; i < FOLDERS; i++)
    fprintf(text, " -Iabsent/%0200d", i);
  fclose(text);
  cl_program program = build_source(
      device, "constant uint t[] = {TABLE}; kernel void k(global uint *p) { *p = t[*p + 39999]; }",
      options);
  printf("gives %u\n", result_of(device, program));
  clReleaseProgram(program);
  free(options);
}

static void check_many_objects(struct device device) {
  static cl_program objects[30000];
  objects[0] =
      compiled(device.context, "uint f(void); kernel void k(global uint *p) { *p = f(); }", "");
  objects[1] = compiled(device.context, "inline uint f(void) { return 7; }", "");
  for (size_t i = 2; i < COUNT(objects); i++)
    objects[i] = objects[1];
  cl_int status;
  cl_program linked =
      clLinkProgram(device.context, 0, NULL, "", COUNT(objects), objects, NULL, NULL, &status);
  CHECK_CL(status);
  printf("gives %u\n", result_of(device, linked));
  clReleaseProgram(linked);
  clReleaseProgram(objects[0]);
  clReleaseProgram(objects[1]);
}

// As PyOpenCL does.
static void check_failed_link(struct device device) {
  cl_int status;
  cl_program object = compiled(
      device.context, "uint seven(void); kernel void k(global uint *p) { *p = seven(); }", "");
  cl_program failed = clLinkProgram(device.context, 0, NULL, "", 1, &object, NULL, NULL, &status);
  for (int i = 0; i < 3; i++)
    clReleaseProgram(failed);
  printf("%d: %s", status, build_text(failed, device.id, CL_PROGRAM_BUILD_LOG));
  clReleaseProgram(object);
}

static void check_cpp(struct device device) {
  cl_version version;
  CHECK_CL(clGetDeviceInfo(device.id, CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT, sizeof version,
                           &version, NULL));
  printf("version %u.%u\n", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version));
}

// For the program on standard input.
static void check_log(struct device device) {
  static unsigned char binary[1 << 16];
  size_t size = fread(binary, 1, sizeof binary, stdin);
  cl_int status;
  cl_program program = clCreateProgramWithBinary(device.context, 1, &device.id, &size,
                                                 &(const unsigned char *){binary}, NULL, &status);
  CHECK_CL(status);
  CHECK_CL(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  printf("log: %s\n", build_text(program, device.id, CL_PROGRAM_BUILD_LOG));
  char names[256];
  CHECK_CL(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL));
  printf("kernels: %s.\n", names);
  clReleaseProgram(program);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*run)(struct device device);
  } checks[] = {{"sub-devices", check_sub_devices},   {"devices", check_devices},
                {"long-options", check_long_options}, {"failed-link", check_failed_link},
                {"cpp-version", check_cpp},           {"log", check_log},
                {"many-objects", check_many_objects}};
  for (size_t i = 0; argc == 2 && i < COUNT(checks); i++) {
    if (strcmp(argv[1], checks[i].name) == 0) {
      struct device device = open_device();
      checks[i].run(device);
      close_device(device);
      return EXIT_SUCCESS;
    }
  }
  die("usage: check-programs NAME");
}
