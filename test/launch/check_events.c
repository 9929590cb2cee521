// The order of commands, and what their events tell.
#include "harness.h"

// Appends a digit, so the result spells the order of launches.
static const char append_source[] =
    "kernel void k(global uint *p, uint digit) { *p = *p * 10 + digit; }";

static cl_event append(cl_command_queue queue, cl_kernel kernel, cl_mem number, cl_uint digit,
                       cl_event after) {
  cl_event event;
  set_buffer(kernel, 0, number);
  SET_VALUE(kernel, 1, cl_uint, digit);
  CHECK_CL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, after != NULL,
                                  after ? &after : NULL, &event));
  return event;
}

static void expect_completed(const cl_event *events, size_t count) {
  for (size_t i = 0; i < count; i++)
    EXPECT(outcome_of(events[i]), CL_COMPLETE);
}

static void in_order(void) {
  cl_kernel kernel = kernel_from(append_source, "");
  cl_mem number = zeroed_words(1);
  cl_command_queue other = new_queue(0);
  cl_event gate = new_gate(), events[3];
  events[0] = append(cpu.queue, kernel, number, 2, gate);
  events[1] = append(cpu.queue, kernel, number, 3, NULL);
  events[2] = append(other, kernel, number, 4, events[1]);
  cl_command_queue third = new_queue(0);
  EXPECT(outcome_of(append(third, kernel, number, 1, NULL)), CL_COMPLETE);
  EXPECT(status_of(events[1]), CL_QUEUED);
  // A queue lasts as long as its commands.
  CHECK_CL(clReleaseCommandQueue(third));
  CHECK_CL(clReleaseCommandQueue(other));
  open_gate(gate, CL_COMPLETE);
  EXPECT(outcome_of(events[2]), CL_COMPLETE);
  expect_completed(events, 2);
  EXPECT(*words_of(number), 1234);
}

static void out_of_order(void) {
  cl_kernel kernel = kernel_from(append_source, "");
  cl_mem number = zeroed_words(1);
  cl_command_queue queue = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_event gate = new_gate(), events[4];
  events[0] = append(queue, kernel, number, 3, gate);
  EXPECT(outcome_of(append(queue, kernel, number, 1, NULL)), CL_COMPLETE);
  // A marker waits for all before it, but holds nothing back. A barrier does both.
  CHECK_CL(clEnqueueMarkerWithWaitList(queue, 0, NULL, &events[1]));
  EXPECT(outcome_of(append(queue, kernel, number, 2, NULL)), CL_COMPLETE);
  EXPECT(status_of(events[1]), CL_QUEUED);
  CHECK_CL(clEnqueueBarrierWithWaitList(queue, 0, NULL, &events[2]));
  events[3] = append(queue, kernel, number, 4, NULL);
  EXPECT(status_of(events[3]), CL_QUEUED);
  open_gate(gate, CL_COMPLETE);
  CHECK_CL(clFinish(queue));
  expect_completed(events, COUNT(events));
  EXPECT(*words_of(number), 1234);

  // With a list, a barrier waits only for that.
  cl_event first = new_gate(), second = new_gate();
  events[0] = append(queue, kernel, number, 6, second);
  CHECK_CL(clEnqueueBarrierWithWaitList(queue, 1, &first, NULL));
  events[1] = append(queue, kernel, number, 5, NULL);
  EXPECT(status_of(events[1]), CL_QUEUED);
  open_gate(first, CL_COMPLETE);
  EXPECT(outcome_of(events[1]), CL_COMPLETE);
  open_gate(second, CL_COMPLETE);
  EXPECT(outcome_of(events[0]), CL_COMPLETE);
  EXPECT(*words_of(number), 123456);
  CHECK_CL(clReleaseCommandQueue(queue));
}

static void failures(void) {
  cl_kernel kernel = kernel_from(append_source, "");
  cl_mem number = zeroed_words(1);
  cl_command_queue other = new_queue(0);
  cl_event gate = new_gate(), first = append(cpu.queue, kernel, number, 7, gate),
           second = append(other, kernel, number, 8, first);
  EXPECT(clSetUserEventStatus(gate, CL_RUNNING), CL_INVALID_VALUE);
  EXPECT(clSetUserEventStatus(first, CL_COMPLETE), CL_INVALID_EVENT);
  CHECK_CL(clSetUserEventStatus(gate, -1000));
  EXPECT(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
  EXPECT(outcome_of(second) < 0, true);
  EXPECT(outcome_of(first) < 0, true);
  // The event has failed already.
  EXPECT(outcome_of(append(cpu.queue, kernel, number, 9, gate)) < 0, true);
  cl_uint word = 5;
  EXPECT(clEnqueueReadBuffer(cpu.queue, number, CL_TRUE, 0, sizeof word, &word, 1, &gate, NULL),
         CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT(word, 5);
  EXPECT(outcome_of(gate), -1000);
  EXPECT(outcome_of(append(cpu.queue, kernel, number, 1, NULL)), CL_COMPLETE);
  EXPECT(*words_of(number), 1);
  CHECK_CL(clReleaseCommandQueue(other));
}

// A recursive walk over these would overflow the stack.
static void long_chain(void) {
  enum { COMMANDS = 100000 };
  cl_mem buffer = zeroed_words(1);
  cl_event gate = new_gate();
  CHECK_CL(clEnqueueMarkerWithWaitList(cpu.queue, 1, &gate, NULL));
  for (cl_uint i = 1; i <= COMMANDS; i++)
    CHECK_CL(clEnqueueFillBuffer(cpu.queue, buffer, &i, sizeof i, 0, sizeof i, 0, NULL, NULL));
  open_gate(gate, CL_COMPLETE);
  EXPECT(*words_of(buffer), COMMANDS);
}

struct diary {
  _Atomic unsigned count;
  cl_int statuses[3];
};

static void CL_CALLBACK note_status(cl_event event, cl_int status, void *data) {
  struct diary *diary = data;
  EXPECT(status_of(event) <= status, true);
  diary->statuses[diary->count] = status;
  diary->count++;
}

static void CL_CALLBACK pass_on(cl_event event, cl_int status, void *gate) {
  (void)event;
  open_gate(gate, status);
}

static void callbacks(void) {
  static const cl_int ends[] = {CL_COMPLETE, -5};
  cl_kernel kernel = kernel_from(append_source, "");
  cl_mem number = zeroed_words(1);
  for (size_t i = 0; i < COUNT(ends); i++) {
    struct diary diary = {0};
    cl_event gate = new_gate(), event = append(cpu.queue, kernel, number, 1, gate);
    CHECK_CL(clSetEventCallback(event, CL_RUNNING, note_status, &diary));
    CHECK_CL(clSetEventCallback(event, CL_COMPLETE, note_status, &diary));
    CHECK_CL(clSetEventCallback(event, CL_SUBMITTED, note_status, &diary));
    // They run though the application neither holds the event nor waits for it.
    CHECK_CL(clReleaseEvent(event));
    open_gate(gate, ends[i]);
    while (diary.count < COUNT(diary.statuses))
      pause_briefly();
    for (int k = 0; k < 3; k++)
      EXPECT(diary.statuses[k],
             ends[i] ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUBMITTED - k);
  }
  // The waiting thread depends on a callback.
  cl_event gate = new_gate(), first = append(cpu.queue, kernel, number, 2, NULL),
           second = append(cpu.queue, kernel, number, 3, gate);
  CHECK_CL(clSetEventCallback(first, CL_COMPLETE, pass_on, gate));
  expect_completed((cl_event[]){second, first}, 2);
  EXPECT(*words_of(number), 123);
}

static void profiling(void) {
  cl_kernel kernel = kernel_from(append_source, "");
  cl_mem number = zeroed_words(1);
  cl_command_queue queue = new_queue(CL_QUEUE_PROFILING_ENABLE);
  cl_event gate = new_gate(), events[3];
  events[0] = append(queue, kernel, number, 1, gate);
  CHECK_CL(clEnqueueFillBuffer(queue, number, "", 1, 0, 4, 0, NULL, &events[1]));
  CHECK_CL(clEnqueueMarkerWithWaitList(queue, 0, NULL, &events[2]));
  cl_ulong time, last_end = 0;
  EXPECT(clGetEventProfilingInfo(*events, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL),
         CL_PROFILING_INFO_NOT_AVAILABLE);
  open_gate(gate, CL_COMPLETE);
  CHECK_CL(clFinish(queue));
  for (size_t i = 0; i < COUNT(events); i++) {
    EXPECT(time_of(events[i], CL_PROFILING_COMMAND_QUEUED) > 0, true);
    for (cl_uint at = CL_PROFILING_COMMAND_QUEUED; at < CL_PROFILING_COMMAND_COMPLETE; at++)
      EXPECT(time_of(events[i], at) <= time_of(events[i], at + 1), true);
    EXPECT(time_of(events[i], CL_PROFILING_COMMAND_START) >= last_end, true);
    last_end = time_of(events[i], CL_PROFILING_COMMAND_END);
  }
  expect_completed(events, COUNT(events));
  cl_event plain = append(cpu.queue, kernel, number, 1, NULL);
  CHECK_CL(clFinish(cpu.queue));
  EXPECT(clGetEventProfilingInfo(plain, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL),
         CL_PROFILING_INFO_NOT_AVAILABLE);
  expect_completed(&plain, 1);
  CHECK_CL(clReleaseCommandQueue(queue));
}

static void CL_CALLBACK count_release(cl_mem buffer, void *count) {
  (void)buffer;
  ++*(_Atomic unsigned *)count;
}

// A command keeps its kernel's code, its arguments and its buffers.
static void lifetimes(void) {
  cl_uint word = 4;
  _Atomic unsigned releases = 0;
  cl_program program = build_source(cpu, append_source, "");
  cl_kernel kernel = make_kernel(program, "k");
  cl_mem number = MADE(clCreateBuffer(cpu.context, CL_MEM_USE_HOST_PTR, sizeof word, &word, &made));
  CHECK_CL(clSetMemObjectDestructorCallback(number, count_release, &releases));
  cl_event gate = new_gate(), event = append(cpu.queue, kernel, number, 2, gate);
  SET_VALUE(kernel, 1, cl_uint, 9);
  CHECK_CL(clReleaseKernel(kernel));
  CHECK_CL(clReleaseProgram(program));
  CHECK_CL(clReleaseMemObject(number));
  EXPECT(releases, 0);
  open_gate(gate, CL_COMPLETE);
  EXPECT(outcome_of(event), CL_COMPLETE);
  EXPECT(releases, 1);
  EXPECT(word, 42);
}

const struct test_case cases[] = {
    {"in-order", in_order, false},   {"out-of-order", out_of_order, false},
    {"failures", failures, false},   {"long-chain", long_chain, false},
    {"callbacks", callbacks, false}, {"profiling", profiling, false},
    {"lifetimes", lifetimes, false}, {0}};
