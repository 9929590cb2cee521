// What the runners share. Each lists its cases, and runs those that its arguments name.
#ifndef DEMICL_TEST_HARNESS_H
#define DEMICL_TEST_HARNESS_H

#include "opencl.h"

#include <stdint.h>

#define EXPECT(actual, wanted)                                                                     \
  expect((long long)(actual), (long long)(wanted), #actual, __FILE__, __LINE__)
// The result of a call that leaves its own in the variable `made`.
#define MADE(call) check_made((call), #call, __FILE__, __LINE__)
#define SET_VALUE(kernel, index, type, value)                                                      \
  CHECK_CL(clSetKernelArg((kernel), (index), sizeof(type), &(type){(value)}))

struct test_case {
  const char *name;
  void (*run)(void);
  // It opens the device itself, and must be the first.
  bool starts_bare;
};

// It ends with an empty one.
extern const struct test_case cases[];
extern struct device cpu;
extern _Thread_local cl_int made;

void expect(long long actual, long long wanted, const char *text, const char *file, int line);
void *check_made(void *object, const char *call, const char *file, int line);

// The program's kernel `k`. The harness releases these two after the case.
cl_kernel kernel_from(const char *source, const char *options);
cl_mem zeroed_words(size_t count);
// It lasts until this thread's next call.
const cl_uint *words_of(cl_mem buffer);

cl_command_queue new_queue(cl_command_queue_properties properties);
cl_event new_gate(void);
cl_int status_of(cl_event event);
// Sets its status and releases it.
void open_gate(cl_event gate, cl_int status);
// Waits for it and releases it. Returns its status.
cl_int outcome_of(cl_event event);
cl_ulong time_of(cl_event event, cl_profiling_info moment);
void pause_briefly(void);

// Builds and runs a kernel that differs with the number, and checks its result.
void run_new_kernel(cl_uint number);

#endif
