// Many threads of the application use the device at once.
#include "harness.h"
#include "random.h"

#include <pthread.h>
#include <stdlib.h>

enum { THREADS = 16, ROUNDS = 150, MOST_ITEMS = 1 << 15, GROUP = 16 };

static const char source[] = "kernel void k(global uint *p, uint added) {"
                             "  local uint turned[16];"
                             "  turned[15 - get_local_id(0)] = added + get_local_id(0);"
                             "  barrier(CLK_LOCAL_MEM_FENCE);"
                             "  p[get_global_id(0)] += turned[get_local_id(0)];"
                             "}";

static cl_program shared_program;
static cl_command_queue unordered;
static _Atomic unsigned awaited_callbacks;

static void CL_CALLBACK count_callback(cl_event event, cl_int status, void *unused) {
  (void)event, (void)unused;
  EXPECT(status, CL_COMPLETE);
  awaited_callbacks--;
}

static void wait_somehow(uint64_t *seed, cl_command_queue queue, cl_event event) {
  switch (random_below(seed, 8)) {
  case 0:
    CHECK_CL(clWaitForEvents(1, &event));
    break;
  case 1:
    CHECK_CL(clFinish(queue));
    break;
  case 2:
    while (status_of(event) > CL_COMPLETE)
      pause_briefly();
    break;
  case 3:
    awaited_callbacks++;
    CHECK_CL(clSetEventCallback(event, CL_COMPLETE, count_callback, NULL));
    break;
  default:
    break;
  }
}

// Its launches form one chain through its own queue and two that all threads share.
static void *launch_many(void *data) {
  uint64_t seed = *(const uint64_t *)data;
  cl_program program = seed % 4 ? shared_program : build_source(cpu, source, "");
  cl_kernel kernel = make_kernel(program, "k");
  cl_command_queue queues[] = {new_queue(CL_QUEUE_PROFILING_ENABLE), cpu.queue, unordered};
  cl_uint *wanted = checked_calloc(MOST_ITEMS, sizeof *wanted),
          *found = checked_calloc(MOST_ITEMS, sizeof *found);
  cl_mem buffer = make_buffer(cpu, MOST_ITEMS * sizeof *wanted, wanted);
  set_buffer(kernel, 0, buffer);
  cl_event last = new_gate();
  CHECK_CL(clSetUserEventStatus(last, CL_COMPLETE));
  for (cl_uint round = 0; round < ROUNDS; round++) {
    size_t items = (size_t)GROUP << random_below(&seed, 12);
    cl_command_queue queue = queues[random_below(&seed, COUNT(queues))];
    cl_event event;
    SET_VALUE(kernel, 1, cl_uint, round);
    CHECK_CL(
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &(size_t){GROUP}, 1, &last, &event));
    for (size_t i = 0; i < items; i++)
      wanted[i] += round + GROUP - 1 - i % GROUP;
    CHECK_CL(clReleaseEvent(last));
    wait_somehow(&seed, queue, last = event);
  }
  CHECK_CL(clEnqueueReadBuffer(*queues, buffer, CL_TRUE, 0, MOST_ITEMS * sizeof *found, found, 1,
                               &last, NULL));
  for (size_t i = 0; i < MOST_ITEMS; i++)
    EXPECT(found[i], wanted[i]);
  CHECK_CL(clReleaseEvent(last));
  CHECK_CL(clReleaseMemObject(buffer));
  CHECK_CL(clReleaseCommandQueue(*queues));
  CHECK_CL(clReleaseKernel(kernel));
  if (program != shared_program)
    CHECK_CL(clReleaseProgram(program));
  free(wanted);
  free(found);
  return NULL;
}

static void many_threads(void) {
  pthread_t threads[THREADS];
  uint64_t seeds[THREADS];
  shared_program = build_source(cpu, source, "");
  unordered = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  for (size_t i = 0; i < THREADS; i++) {
    seeds[i] = i;
    EXPECT(pthread_create(&threads[i], NULL, launch_many, &seeds[i]), 0);
  }
  for (size_t i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  while (awaited_callbacks)
    pause_briefly();
  CHECK_CL(clReleaseCommandQueue(unordered));
  CHECK_CL(clReleaseProgram(shared_program));
}

static void *finish(void *unused) {
  (void)unused;
  CHECK_CL(clFinish(cpu.queue));
  return NULL;
}

// A thread that waits runs kernels, but none that its own stack cannot hold.
static void small_stack(void) {
  enum { WORDS = 1 << 18, STACK = 512 << 10 };
  cl_kernel kernel = kernel_from("kernel void k(global uint *p) {"
                                 "  volatile uint table[1 << 18];"
                                 "  for (uint i = 0; i < 1 << 18; i++) table[i] = i + 1;"
                                 "  *p += table[(1 << 18) - 1 - p[1]];"
                                 "}",
                                 "");
  cl_mem buffer = zeroed_words(2);
  set_buffer(kernel, 0, buffer);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK);
  for (cl_uint round = 1; round <= 20; round++) {
    pthread_t thread;
    launch(cpu, kernel, 1, 1);
    EXPECT(pthread_create(&thread, &attributes, finish, NULL), 0);
    pthread_join(thread, NULL);
    EXPECT(*words_of(buffer), round * WORDS);
  }
  pthread_attr_destroy(&attributes);
}

const struct test_case cases[] = {
    {"many-threads", many_threads, false}, {"small-stack", small_stack, false}, {0}};
