#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct device cpu;
_Thread_local cl_int made;

enum { MOST_OBJECTS = 256 };
static cl_kernel kernels[MOST_OBJECTS];
static cl_mem buffers[MOST_OBJECTS];
static _Atomic size_t kernel_count, buffer_count;

void expect(long long actual, long long wanted, const char *text, const char *file, int line) {
  if (actual != wanted)
    die("%s:%d: %s is %lld, not %lld", file, line, text, actual, wanted);
}

void *check_made(void *object, const char *call, const char *file, int line) {
  check_cl(made, call, file, line);
  return object;
}

static size_t next_place(_Atomic size_t *count) {
  size_t place = (*count)++;
  if (place >= MOST_OBJECTS)
    die("the case has too many objects");
  return place;
}

cl_kernel kernel_from(const char *source, const char *options) {
  cl_program program = build_source(cpu, source, options);
  cl_kernel kernel = kernels[next_place(&kernel_count)] = make_kernel(program, "k");
  CHECK_CL(clReleaseProgram(program));
  return kernel;
}

cl_mem zeroed_words(size_t count) {
  cl_uint *zeros = checked_calloc(count, sizeof *zeros);
  cl_mem buffer = make_buffer(cpu, count * sizeof *zeros, zeros);
  free(zeros);
  return buffers[next_place(&buffer_count)] = buffer;
}

const cl_uint *words_of(cl_mem buffer) {
  static _Thread_local cl_uint *words;
  size_t size;
  CHECK_CL(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
  free(words);
  words = checked_calloc(size, 1);
  read_buffer(cpu, buffer, size, words);
  return words;
}

cl_command_queue new_queue(cl_command_queue_properties properties) {
  cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, properties, 0};
  return MADE(clCreateCommandQueueWithProperties(cpu.context, cpu.id, list, &made));
}

cl_event new_gate(void) { return MADE(clCreateUserEvent(cpu.context, &made)); }

cl_int status_of(cl_event event) {
  cl_int status;
  CHECK_CL(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
  return status;
}

void open_gate(cl_event gate, cl_int status) {
  CHECK_CL(clSetUserEventStatus(gate, status));
  CHECK_CL(clReleaseEvent(gate));
}

cl_int outcome_of(cl_event event) {
  cl_int waited = clWaitForEvents(1, &event), status = status_of(event);
  EXPECT(waited, status ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS);
  CHECK_CL(clReleaseEvent(event));
  return status;
}

cl_ulong time_of(cl_event event, cl_profiling_info moment) {
  cl_ulong time;
  CHECK_CL(clGetEventProfilingInfo(event, moment, sizeof time, &time, NULL));
  return time;
}

void pause_briefly(void) { usleep(1000); }

void run_new_kernel(cl_uint number) {
  enum { ITEMS = 100 };
  char options[32];
  snprintf(options, sizeof options, "-DN=%uU", number);
  cl_kernel kernel = kernel_from(
      "kernel void k(global uint *p) { p[get_global_id(0)] = N + get_global_id(0); }", options);
  cl_mem buffer = zeroed_words(ITEMS);
  set_buffer(kernel, 0, buffer);
  launch(cpu, kernel, ITEMS, 0);
  const cl_uint *words = words_of(buffer);
  for (cl_uint i = 0; i < ITEMS; i++)
    EXPECT(words[i], number + i);
}

static void run_case(const char *name) {
  const struct test_case *each = cases;
  while (each->name && strcmp(each->name, name) != 0)
    each++;
  if (!each->name || (each->starts_bare && cpu.id))
    die("cannot run the case %s", name);
  if (!each->starts_bare && !cpu.id)
    cpu = open_device();
  each->run();
  while (kernel_count)
    CHECK_CL(clReleaseKernel(kernels[--kernel_count]));
  while (buffer_count)
    CHECK_CL(clReleaseMemObject(buffers[--buffer_count]));
  printf("%s is right\n", name);
  fflush(stdout);
}

int main(int argc, char **argv) {
  // In seconds. It only turns a hang into a failure.
  enum { PATIENCE = 600 };
  alarm(PATIENCE);
  if (argc < 2)
    die("name a case");
  for (int i = 1; i < argc; i++)
    run_case(argv[i]);
  if (cpu.id)
    close_device(cpu);
  return EXIT_SUCCESS;
}
