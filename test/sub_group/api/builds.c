// Building from source: what the program then says of itself, and how long things live.
#include "api.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SUMS INPUTS "/sums.cl"

struct notice {
  struct device device;
  cl_program program;
  cl_build_status status;
  atomic_int calls;
};

static void CL_CALLBACK take_notice(cl_program program, void *data) {
  struct notice *notice = data;
  notice->program = program;
  notice->status = build_info(notice->device, program, CL_PROGRAM_BUILD_STATUS);
  notice->calls++;
}

// The callback may come after clBuildProgram has returned.
static void build_with_notice(struct notice *notice, cl_program program, const char *options) {
  clBuildProgram(program, 0, NULL, options, take_notice, notice);
  for (int waits = 0; !notice->calls && waits < 6000; waits++)
    usleep(10000);
  EXPECT(notice->program == program);
}

static cl_int build(struct device device, cl_program program, const char *options) {
  return clBuildProgram(program, 1, &device.id, options, NULL, NULL);
}

void check_program_queries(struct device device) {
  cl_program program = create_program(device, SUMS);
  EXPECT_EQUAL(build_info(device, program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_NONE);
  EXPECT_EQUAL(build_info(device, program, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_NONE);
  cl_int status;
  EXPECT(!clCreateKernel(program, "sums", &status));
  EXPECT_EQUAL(status, CL_INVALID_PROGRAM_EXECUTABLE);
  struct notice notice = {.device = device};
  const char *options = "-D SCALE=3 -cl-mad-enable";
  build_with_notice(&notice, program, options);
  EXPECT_EQUAL(notice.status, CL_BUILD_SUCCESS);
  EXPECT_EQUAL(build_info(device, program, CL_PROGRAM_BINARY_TYPE),
               CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT(!build_text_has(device, program, CL_PROGRAM_BUILD_LOG, "warning"));

  char text[4096], *source = read_whole_file(SUMS, NULL);
  CHECK_CL(
      clGetProgramBuildInfo(program, device.id, CL_PROGRAM_BUILD_OPTIONS, sizeof text, text, NULL));
  EXPECT(strcmp(text, options) == 0);
  CHECK_CL(clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof text, text, NULL));
  EXPECT(strcmp(text, source) == 0);
  free(source);
  size_t count = 1;
  CHECK_CL(clGetProgramInfo(program, CL_PROGRAM_IL, 0, NULL, &count));
  EXPECT_EQUAL(count, 0);
  CHECK_CL(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL));
  EXPECT(strcmp(text, "sums;wide_sums") == 0 || strcmp(text, "wide_sums;sums") == 0);
  CHECK_CL(clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof count, &count, NULL));
  EXPECT_EQUAL(count, 2);
  EXPECT(!clCreateKernel(program, "sum_of_odd", &status));
  EXPECT_EQUAL(status, CL_INVALID_KERNEL_NAME);

  cl_kernel kernels[2];
  cl_uint made = 0;
  EXPECT_EQUAL(clCreateKernelsInProgram(program, 1, kernels, NULL), CL_INVALID_VALUE);
  CHECK_CL(clCreateKernelsInProgram(program, COUNT(kernels), kernels, &made));
  EXPECT_EQUAL(made, 2);
  for (size_t i = 0; i < COUNT(kernels); i++) {
    cl_program owner;
    CHECK_CL(clGetKernelInfo(kernels[i], CL_KERNEL_PROGRAM, sizeof owner, &owner, NULL));
    EXPECT(owner == program);
    CHECK_CL(clGetKernelInfo(kernels[i], CL_KERNEL_FUNCTION_NAME, sizeof text, text, NULL));
    EXPECT(kernel_gives_sums(device, kernels[i], strcmp(text, "sums") == 0 ? 8 : 16, 3));
    clReleaseKernel(kernels[i]);
  }
  clReleaseProgram(program);
  EXPECT_EQUAL(notice.calls, 1);
}

// Whether the log has both `text` and the number of the source line that has it.
static bool log_points_at(struct device device, cl_program program, const char *text) {
  char *source = read_whole_file(SUMS, NULL), place[16];
  int line = 1;
  for (const char *at = source, *end = strstr(source, text); at < end; at++)
    line += *at == '\n';
  free(source);
  snprintf(place, sizeof place, ":%d:", line);
  return build_text_has(device, program, CL_PROGRAM_BUILD_LOG, text) &&
         build_text_has(device, program, CL_PROGRAM_BUILD_LOG, place);
}

void check_logs(struct device device) {
  // The second build may come from a cache.
  for (int i = 0; i < 2; i++) {
    cl_program program = create_program(device, SUMS);
    EXPECT_EQUAL(build(device, program, "-DWARN"), CL_SUCCESS);
    EXPECT(log_points_at(device, program, "mind the gap"));
    clReleaseProgram(program);
  }

  cl_program program = create_program(device, SUMS);
  EXPECT_EQUAL(build(device, program, "-DWARN -Werror"), CL_BUILD_PROGRAM_FAILURE);
  EXPECT(log_points_at(device, program, "mind the gap"));
  EXPECT_EQUAL(build(device, program, "-DWARN -w"), CL_SUCCESS);
  EXPECT(!log_points_at(device, program, "mind the gap"));

  struct notice notice = {.device = device};
  build_with_notice(&notice, program, "-DBREAK");
  EXPECT_EQUAL(notice.status, CL_BUILD_ERROR);
  EXPECT(log_points_at(device, program, "no_such_name"));
  EXPECT(build_text_has(device, program, CL_PROGRAM_BUILD_OPTIONS, "-DBREAK"));
  cl_int status;
  EXPECT(!clCreateKernel(program, "sums", &status));
  EXPECT_EQUAL(status, CL_INVALID_PROGRAM_EXECUTABLE);

  EXPECT_EQUAL(build(device, program, "-no-such-option"), CL_INVALID_BUILD_OPTIONS);
  EXPECT_EQUAL(clBuildProgram(program, 1, NULL, "", NULL, NULL), CL_INVALID_VALUE);
  EXPECT_EQUAL(clBuildProgram(program, 0, NULL, "", NULL, &notice), CL_INVALID_VALUE);
  EXPECT_EQUAL(build(device, program, NULL), CL_SUCCESS);
  EXPECT(!build_text_has(device, program, CL_PROGRAM_BUILD_LOG, "no_such_name"));
  EXPECT_SUMS(device, program, "sums", 8, 1);
  clReleaseProgram(program);
  EXPECT_EQUAL(notice.calls, 1);
}

void check_rebuilding(struct device device) {
  cl_program program = build_file(device, SUMS, "");
  cl_kernel kernel = make_kernel(program, "sums");
  EXPECT_EQUAL(build(device, program, "-DSCALE=2"), CL_INVALID_OPERATION);
  EXPECT_EQUAL(clCompileProgram(program, 0, NULL, "", 0, NULL, NULL, NULL, NULL),
               CL_INVALID_OPERATION);
  EXPECT_EQUAL(build_info(device, program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_SUCCESS);
  clReleaseKernel(kernel);
  // No kernel has run: pocl lets go of a launched one some time after it has finished.
  EXPECT_EQUAL(build(device, program, "-DSCALE=2"), CL_SUCCESS);
  EXPECT_SUMS(device, program, "sums", 8, 2);
  clReleaseProgram(program);

  // The options decide whether there is any sub-group call at all.
  const char *const turns[] = {"", "-DSCALE=0"};
  for (cl_uint last = 0; last < COUNT(turns); last++) {
    program = build_file(device, SUMS, turns[!last]);
    EXPECT_EQUAL(build(device, program, turns[last]), CL_SUCCESS);
    EXPECT_SUMS(device, program, "sums", 8, !last);
    clReleaseProgram(program);
  }
}

void check_lifetimes(struct device device) {
  cl_program program = build_file(device, SUMS, ""), owner;
  CHECK_CL(clRetainProgram(program));
  CHECK_CL(clReleaseProgram(program));
  cl_kernel kernel = make_kernel(program, "wide_sums");
  CHECK_CL(clReleaseProgram(program));
  CHECK_CL(clRetainKernel(kernel));
  CHECK_CL(clReleaseKernel(kernel));
  cl_int status;
  cl_kernel clone = clCloneKernel(kernel, &status);
  CHECK_CL(status);
  EXPECT(kernel_gives_sums(device, kernel, 16, 1));
  CHECK_CL(clReleaseKernel(kernel));
  EXPECT(kernel_gives_sums(device, clone, 16, 1));

  // The clone alone keeps the program alive.
  CHECK_CL(clGetKernelInfo(clone, CL_KERNEL_PROGRAM, sizeof owner, &owner, NULL));
  EXPECT(owner == program);
  EXPECT_SUMS(device, owner, "sums", 8, 1);
  CHECK_CL(clRetainProgram(owner));
  CHECK_CL(clReleaseKernel(clone));
  EXPECT_SUMS(device, owner, "wide_sums", 16, 1);
  CHECK_CL(clReleaseProgram(owner));

  // New objects often get the addresses of dead ones, and must inherit nothing.
  for (cl_uint scale = 0; scale < 8; scale++) {
    program = scale % 2 ? build_file(device, SUMS, "")
                        : build_source(device,
                                       "kernel void wide_sums(global uint *out) {"
                                       "  out[get_global_id(0)] = 0; }",
                                       "");
    EXPECT_SUMS(device, program, "wide_sums", scale % 2 ? 16 : 8, scale % 2);
    clReleaseProgram(program);
  }
}

struct builder {
  pthread_t thread;
  struct device device;
  cl_uint scale;
};

static void *build_and_run(void *data) {
  const struct builder *builder = data;
  char options[32];
  snprintf(options, sizeof options, "-DSCALE=%u", builder->scale);
  cl_program program = build_file(builder->device, SUMS, options);
  EXPECT_SUMS(builder->device, program, "sums", 8, builder->scale);
  clReleaseProgram(program);
  return NULL;
}

// Each program is built by two threads at once.
void check_threads(struct device device) {
  struct builder builders[4];
  for (cl_uint i = 0; i < COUNT(builders); i++) {
    builders[i] = (struct builder){.device = device, .scale = 10 + i / 2};
    if (pthread_create(&builders[i].thread, NULL, build_and_run, &builders[i]) != 0)
      die("cannot start a thread");
  }
  for (size_t i = 0; i < COUNT(builders); i++)
    pthread_join(builders[i].thread, NULL);
}
