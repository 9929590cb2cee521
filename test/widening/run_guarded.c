// Runs kernels of one program on buffers that lie between pages which fault.
//
//   run-guarded [--options TEXT] [--link FILE] [--seconds N] FILE
//               KERNEL:GLOBAL:LOCAL:OFFSET:ARGUMENT,...
//
// The sizes are such as 12 or 5x3x2, and a LOCAL of 0 leaves the choice to the device. An argument
// is a uint, local=BYTES, or a buffer TYPE=COUNT or const-TYPE=COUNT, of u8, u16, u32, u64, f16,
// f32 or f64. COUNT@BYTES starts a buffer with so many bytes that fault, and are not counted. Each
// launch prints a line with ARGUMENT[INDEX]=VALUE for every element that it changed. SIGPROF ends a
// launch that takes more than N seconds of CPU time.
#include "opencl.h"

#include <CL/cl_half.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

enum { PAGE = 4096, GUARD = 1 << 24 };

struct buffer {
  bool is_real;
  size_t width, count, bytes, gap;
  unsigned char *content;
  cl_mem memory;
};

static uint32_t scramble(uint32_t x) {
  x = (x ^ x >> 15) * 0x2c1b3c6dU + 1;
  return x ^ x >> 13;
}

// Array.initial in fuzz/memory.py is the same. Reals are whole numbers below 1024.
static uint64_t initial_bits(const struct buffer *buffer, unsigned argument, size_t index) {
  uint32_t seed = scramble((uint32_t)index + (argument << 20));
  uint64_t bits = 0;
  if (!buffer->is_real)
    bits = (uint64_t)scramble(seed) << 32 | seed;
  else if (buffer->width == sizeof(cl_half))
    bits = cl_half_from_float((float)(seed % 1024), CL_HALF_RTE);
  else if (buffer->width == sizeof(float))
    memcpy(&bits, &(float){(float)(seed % 1024)}, sizeof(float));
  else
    memcpy(&bits, &(double){seed % 1024}, sizeof(double));
  return bits;
}

// A buffer of whole pages touches both guards, and any other the one before it.
static struct buffer make_guarded(struct device device, unsigned argument, const char *text) {
  bool is_const = strncmp(text, "const-", 6) == 0;
  char letter;
  size_t bits, count, gap = 0;
  if (sscanf(text + (is_const ? 6 : 0), "%c%zu=%zu@%zu", &letter, &bits, &count, &gap) < 3 ||
      bits < 8 || bits > 64)
    die("bad argument '%s'", text);
  struct buffer buffer = {.is_real = letter == 'f', .width = bits / 8, .count = count, .gap = gap};
  buffer.bytes = (buffer.count * buffer.width + PAGE - 1) / PAGE * PAGE;
  unsigned char *pages =
      mmap(NULL, GUARD + gap + buffer.bytes + GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED ||
      mprotect(pages + GUARD + gap, buffer.bytes, PROT_READ | PROT_WRITE) != 0)
    die("cannot map %zu bytes", buffer.bytes);
  buffer.content = pages + GUARD + gap;
  for (size_t i = 0; i < buffer.bytes / buffer.width; i++)
    memcpy(buffer.content + i * buffer.width, &(uint64_t){initial_bits(&buffer, argument, i)},
           buffer.width);
  if (is_const && mprotect(buffer.content, buffer.bytes, PROT_READ) != 0)
    die("cannot protect a buffer");
  cl_int status;
  buffer.memory = clCreateBuffer(device.context, CL_MEM_USE_HOST_PTR,
                                 gap + buffer.count * buffer.width, buffer.content - gap, &status);
  CHECK_CL(status);
  return buffer;
}

static void print_value(const struct buffer *buffer, const void *element) {
  uint64_t bits = 0;
  memcpy(&bits, element, buffer->width);
  if (!buffer->is_real)
    printf("%" PRIu64, bits);
  else if (buffer->width == sizeof(cl_half))
    printf("%.9g", cl_half_to_float((cl_half)bits));
  else if (buffer->width == sizeof(float))
    printf("%.9g", *(const float *)element);
  else
    printf("%.17g", *(const double *)element);
}

// Reads the pages without mapping the buffer, so a runtime that worked on a copy fails the test.
static void print_changes(const struct buffer *buffer, unsigned argument) {
  for (size_t i = 0; i < buffer->bytes / buffer->width; i++) {
    const unsigned char *element = buffer->content + i * buffer->width;
    if (memcmp(element, &(uint64_t){initial_bits(buffer, argument, i)}, buffer->width) != 0) {
      printf(" %u[%zu]=", argument, i);
      print_value(buffer, element);
    }
  }
}

static cl_uint parse_sizes(const char *text, size_t sizes[3]) {
  int count = text ? sscanf(text, "%zux%zux%zu", &sizes[0], &sizes[1], &sizes[2]) : 0;
  if (count < 1)
    die("a launch is KERNEL:GLOBAL:LOCAL:OFFSET:ARGUMENT,...");
  return (cl_uint)count;
}

static void run(struct device device, cl_program program, char *job) {
  const char *name = strsep(&job, ":");
  size_t global[3], local[3] = {0}, offset[3] = {0};
  cl_uint dimensions = parse_sizes(strsep(&job, ":"), global);
  parse_sizes(strsep(&job, ":"), local);
  parse_sizes(strsep(&job, ":"), offset);

  cl_kernel kernel = make_kernel(program, name);
  struct buffer buffers[32] = {0};
  for (unsigned i = 0; job && i < COUNT(buffers); i++) {
    const char *text = strsep(&job, ",");
    size_t number;
    if (sscanf(text, "local=%zu", &number) == 1) {
      CHECK_CL(clSetKernelArg(kernel, i, number, NULL));
    } else if (sscanf(text, "%zu", &number) == 1) {
      CHECK_CL(clSetKernelArg(kernel, i, sizeof(cl_uint), &(cl_uint){(cl_uint)number}));
    } else {
      buffers[i] = make_guarded(device, i, text);
      set_buffer(kernel, i, buffers[i].memory);
    }
  }
  CHECK_CL(clEnqueueNDRangeKernel(device.queue, kernel, dimensions, offset, global,
                                  local[0] ? local : NULL, 0, NULL, NULL));
  CHECK_CL(clFinish(device.queue));

  printf("%s:", name);
  for (unsigned i = 0; i < COUNT(buffers); i++)
    if (buffers[i].memory) {
      print_changes(&buffers[i], i);
      clReleaseMemObject(buffers[i].memory);
      munmap(buffers[i].content - buffers[i].gap - GUARD,
             GUARD + buffers[i].gap + buffers[i].bytes + GUARD);
    }
  putchar('\n');
  fflush(stdout);
  clReleaseKernel(kernel);
}

static void check_step(struct device device, cl_program program, cl_int status, const char *step) {
  if (status == CL_SUCCESS)
    return;
  static char log[1 << 16];
  clGetProgramBuildInfo(program, device.id, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
  die("%s failed with error %d:\n%s", step, status, log);
}

static cl_program compile(struct device device, const char *path, const char *options) {
  char *source = read_whole_file(path, NULL);
  cl_int status;
  cl_program program =
      clCreateProgramWithSource(device.context, 1, (const char **)&source, NULL, &status);
  CHECK_CL(status);
  free(source);
  status = clCompileProgram(program, 1, &device.id, options, 0, NULL, NULL, NULL, NULL);
  check_step(device, program, status, "compiling");
  return program;
}

// The second file has LINKED defined, so that one file can hold both parts.
static cl_program link_files(struct device device, const char *first, const char *second,
                             const char *options) {
  char more[1024];
  snprintf(more, sizeof more, "%s -DLINKED", options);
  const cl_program parts[] = {compile(device, first, options), compile(device, second, more)};
  cl_int status;
  cl_program program =
      clLinkProgram(device.context, 1, &device.id, NULL, 2, parts, NULL, NULL, &status);
  check_step(device, program, status, "linking");
  clReleaseProgram(parts[0]);
  clReleaseProgram(parts[1]);
  return program;
}

int main(int argc, char **argv) {
  static const struct option options[] = {{"options", required_argument, NULL, 'o'},
                                          {"link", required_argument, NULL, 'l'},
                                          {"seconds", required_argument, NULL, 's'},
                                          {0}};
  const char *build_options = "", *other = NULL;
  struct itimerval limit = {0};
  for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
    if (option == 'o')
      build_options = optarg;
    else if (option == 'l')
      other = optarg;
    else if (option == 's')
      limit.it_value.tv_sec = strtol(optarg, NULL, 10);
    else
      return EXIT_FAILURE;
  }
  if (argc < optind + 2)
    die("usage: run-guarded [--options TEXT] [--link FILE] [--seconds N] FILE LAUNCH...");
  struct device device = open_device();
  cl_program program = other ? link_files(device, argv[optind], other, build_options)
                             : build_file(device, argv[optind], build_options);
  for (int i = optind + 1; i < argc; i++) {
    setitimer(ITIMER_PROF, &limit, NULL);
    run(device, program, argv[i]);
  }
  clReleaseProgram(program);
  close_device(device);
  return EXIT_SUCCESS;
}
