// What cannot run gives an error, and the queue goes on working.
#include "harness.h"

static cl_int try_launch(cl_kernel kernel, size_t global, size_t local) {
  cl_int status =
      clEnqueueNDRangeKernel(cpu.queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
  return status ? status : clFinish(cpu.queue);
}

static void too_much_memory(void) {
  cl_ulong most;
  CHECK_CL(clGetDeviceInfo(cpu.id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof most, &most, NULL));
  cl_kernel kernel = kernel_from("kernel void k(global uint *p, local uint *a, local uint *b) {"
                                 "  a[p[1]] = 3, b[p[1]] = 4;"
                                 "  barrier(CLK_LOCAL_MEM_FENCE);"
                                 "  *p += a[p[1]] + b[p[1]];"
                                 "}",
                                 "");
  cl_mem buffer = zeroed_words(2);
  write_buffer(cpu, buffer, 8, (cl_uint[]){0, (cl_uint)(most / 8 - 1)});
  set_buffer(kernel, 0, buffer);
  const size_t sizes[] = {most / 2 + 1, 4 * most, SIZE_MAX / 2 + 1, SIZE_MAX, most / 2};
  for (size_t i = 0; i < COUNT(sizes); i++) {
    CHECK_CL(clSetKernelArg(kernel, 1, sizes[i], NULL));
    CHECK_CL(clSetKernelArg(kernel, 2, sizes[i], NULL));
    EXPECT(try_launch(kernel, 1, 1), sizes[i] > most / 2 ? CL_OUT_OF_RESOURCES : CL_SUCCESS);
  }
  // With a barrier, the private tables of a group take 512 GiB.
  static const char *const spaces[] = {"-DSPACE=local", "-DSPACE=private"};
  for (size_t i = 0; i < COUNT(spaces); i++) {
    kernel = kernel_from("kernel void k(global uint *p) {"
                         "  SPACE volatile uint table[1 << 25];"
                         "  table[p[1]] = 1;"
                         "  barrier(CLK_LOCAL_MEM_FENCE);"
                         "  *p = table[*p];"
                         "}",
                         spaces[i]);
    set_buffer(kernel, 0, buffer);
    EXPECT(try_launch(kernel, 4096, 4096), CL_OUT_OF_RESOURCES);
  }
  EXPECT(*words_of(buffer), 7);
}

static void wrong_arguments(void) {
  cl_kernel kernel = kernel_from("kernel void k(global float4 *p, read_only image2d_t image,"
                                 "              sampler_t sampler, local int *shared, int x) {"
                                 "  *p = read_imagef(image, sampler, (int2)x);"
                                 "}",
                                 "");
  cl_mem buffer = zeroed_words(4);
  cl_mem row = MADE(clCreateImage(
      cpu.context, 0, &(cl_image_format){CL_RGBA, CL_FLOAT},
      &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = 1}, NULL, &made));
  EXPECT(clSetKernelArg(kernel, 0, sizeof row, &row), CL_INVALID_MEM_OBJECT);
  EXPECT(clSetKernelArg(kernel, 0, sizeof(size_t), &(size_t){8}), CL_INVALID_MEM_OBJECT);
  EXPECT(clSetKernelArg(kernel, 0, 4, &buffer), CL_INVALID_ARG_SIZE);
  EXPECT(clSetKernelArg(kernel, 1, sizeof buffer, &buffer), CL_INVALID_MEM_OBJECT);
  EXPECT(clSetKernelArg(kernel, 1, sizeof row, &row), CL_INVALID_MEM_OBJECT);
  EXPECT(clSetKernelArg(kernel, 2, sizeof buffer, &buffer), CL_INVALID_SAMPLER);
  EXPECT(clSetKernelArg(kernel, 2, sizeof(cl_sampler), NULL), CL_INVALID_SAMPLER);
  EXPECT(clSetKernelArg(kernel, 3, sizeof buffer, &buffer), CL_INVALID_ARG_VALUE);
  EXPECT(clSetKernelArg(kernel, 3, 0, NULL), CL_INVALID_ARG_SIZE);
  EXPECT(clSetKernelArg(kernel, 4, sizeof buffer, &buffer), CL_INVALID_ARG_SIZE);
  EXPECT(clSetKernelArg(kernel, 4, 4, NULL), CL_INVALID_ARG_VALUE);
  EXPECT(clSetKernelArg(kernel, 5, 4, &buffer), CL_INVALID_ARG_INDEX);
  EXPECT(try_launch(kernel, 1, 1), CL_INVALID_KERNEL_ARGS);
  CHECK_CL(clReleaseMemObject(row));
}

static void wrong_launches(void) {
  cl_kernel kernel = kernel_from("kernel void k(global uint *p) { atomic_inc(p); }", "");
  cl_mem buffer = zeroed_words(1);
  set_buffer(kernel, 0, buffer);
  // OpenCL C 1.2 has only uniform groups.
  EXPECT(try_launch(kernel, 10, 4), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT(try_launch(kernel, 10, 0), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT(try_launch(kernel, 0, 1), CL_SUCCESS);
  const size_t huge[] = {(size_t)1 << 32, (size_t)1 << 32, 1, 1}, wide[] = {1024, 1024};
  EXPECT(clEnqueueNDRangeKernel(cpu.queue, kernel, 2, NULL, wide, wide, 0, NULL, NULL),
         CL_INVALID_WORK_GROUP_SIZE);
  EXPECT(clEnqueueNDRangeKernel(cpu.queue, kernel, 2, NULL, huge, NULL, 0, NULL, NULL),
         CL_INVALID_GLOBAL_WORK_SIZE);
  EXPECT(clEnqueueNDRangeKernel(cpu.queue, kernel, 4, NULL, huge, NULL, 0, NULL, NULL),
         CL_INVALID_WORK_DIMENSION);
  EXPECT(
      clEnqueueNDRangeKernel(cpu.queue, kernel, 1, &(size_t){SIZE_MAX}, wide, NULL, 0, NULL, NULL),
      CL_INVALID_GLOBAL_OFFSET);
  EXPECT(clEnqueueNDRangeKernel(cpu.queue, kernel, 1, NULL, wide, NULL, 1, &(cl_event){NULL}, NULL),
         CL_INVALID_EVENT_WAIT_LIST);
  struct device other = open_device();
  EXPECT(clEnqueueNDRangeKernel(other.queue, kernel, 1, NULL, wide, NULL, 0, NULL, NULL),
         CL_INVALID_CONTEXT);
  close_device(other);
  EXPECT(try_launch(kernel, 10, 5), CL_SUCCESS);
  EXPECT(*words_of(buffer), 10);
}

static void undefined_symbols(void) {
  static const char *sources[] = {
      "extern constant int table[4]; kernel void k(global int *p) { *p = table[*p]; }",
      "int absent(int); kernel void k(global int *p) { *p = absent(*p); }",
      // The C library has one of this name.
      "int getpid(void); kernel void k(global int *p) { *p = getpid(); }"};
  for (size_t i = 0; i < COUNT(sources); i++) {
    cl_program program = MADE(clCreateProgramWithSource(cpu.context, 1, &sources[i], NULL, &made));
    EXPECT(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
    CHECK_CL(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    cl_program linked = clLinkProgram(cpu.context, 0, NULL, NULL, 1, &program, NULL, NULL, &made);
    EXPECT(made, CL_LINK_PROGRAM_FAILURE);
    if (linked)
      CHECK_CL(clReleaseProgram(linked));
    CHECK_CL(clReleaseProgram(program));
  }
}

static void wrong_contexts(void) {
  cl_platform_id platform;
  CHECK_CL(clGetDeviceInfo(cpu.id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL));
  const cl_context_properties own = (cl_context_properties)platform;
  const cl_context_properties wrong[][5] = {
      {CL_CONTEXT_PLATFORM, own, CL_CONTEXT_INTEROP_USER_SYNC, 2},
      {CL_CONTEXT_PLATFORM, own, CL_CONTEXT_PLATFORM, own}};
  for (size_t i = 0; i < COUNT(wrong); i++) {
    EXPECT(clCreateContext(wrong[i], 1, &cpu.id, NULL, NULL, &made), NULL);
    EXPECT(made, CL_INVALID_PROPERTY);
    EXPECT(clCreateContextFromType(wrong[i], CL_DEVICE_TYPE_CPU, NULL, NULL, &made), NULL);
    EXPECT(made, CL_INVALID_PROPERTY);
  }
  const cl_device_type types[] = {0, CL_DEVICE_TYPE_CPU | 1 << 20, CL_DEVICE_TYPE_ACCELERATOR};
  for (size_t i = 0; i < COUNT(types); i++) {
    cl_int status = i < 2 ? CL_INVALID_DEVICE_TYPE : CL_DEVICE_NOT_FOUND;
    EXPECT(clGetDeviceIDs(platform, types[i], 0, NULL, &(cl_uint){0}), status);
    EXPECT(clCreateContextFromType((cl_context_properties[]){CL_CONTEXT_PLATFORM, own, 0}, types[i],
                                   NULL, NULL, &made),
           NULL);
    EXPECT(made, status);
  }
}

static cl_int try_partition(cl_device_partition_property kind, cl_device_partition_property first,
                            cl_device_partition_property second) {
  return clCreateSubDevices(cpu.id, (cl_device_partition_property[]){kind, first, second, 0, 0}, 0,
                            NULL, &(cl_uint){0});
}

static void wrong_partitions(void) {
  cl_uint units;
  CHECK_CL(clGetDeviceInfo(cpu.id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
  EXPECT(try_partition(CL_DEVICE_PARTITION_EQUALLY, units, 0), CL_SUCCESS);
  EXPECT(try_partition(CL_DEVICE_PARTITION_EQUALLY, units + 1, 0),
         CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT(try_partition(CL_DEVICE_PARTITION_BY_COUNTS, units, 1), CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT(try_partition(CL_DEVICE_PARTITION_BY_COUNTS, -1, 0), CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT(try_partition(CL_DEVICE_PARTITION_BY_COUNTS, units, 0), CL_SUCCESS);
}

static void wrong_shared_memory(void) {
  void *address = clSVMAlloc(cpu.context, CL_MEM_READ_WRITE, 4, 0);
  EXPECT(clEnqueueSVMMap(cpu.queue, CL_TRUE, CL_MAP_READ, address, 0, 0, NULL, NULL),
         CL_INVALID_VALUE);
  EXPECT(clEnqueueSVMMap(cpu.queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, address,
                         4, 0, NULL, NULL),
         CL_INVALID_VALUE);
  EXPECT(clEnqueueSVMMigrateMem(cpu.queue, 1, (const void *[]){address}, NULL, 4, 0, NULL, NULL),
         CL_INVALID_VALUE);
  clSVMFree(cpu.context, address);
}

static void wrong_device_addresses(void) {
  cl_platform_id platform;
  CHECK_CL(clGetDeviceInfo(cpu.id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL));
  cl_int (*set_address)(cl_kernel, cl_uint, cl_ulong) =
      clGetExtensionFunctionAddressForPlatform(platform, "clSetKernelArgDevicePointerEXT");
  cl_kernel kernel = kernel_from("kernel void k(global int *p, local int *shared, long x) {}", "");
  for (cl_uint i = 0; i < 4; i++)
    EXPECT(set_address(kernel, i, 0), i ? CL_INVALID_ARG_INDEX : CL_SUCCESS);
}

const struct test_case cases[] = {{"too-much-memory", too_much_memory, false},
                                  {"wrong-arguments", wrong_arguments, false},
                                  {"wrong-launches", wrong_launches, false},
                                  {"undefined-symbols", undefined_symbols, false},
                                  {"wrong-contexts", wrong_contexts, false},
                                  {"wrong-partitions", wrong_partitions, false},
                                  {"wrong-shared-memory", wrong_shared_memory, false},
                                  {"wrong-device-addresses", wrong_device_addresses, false},
                                  {0}};
