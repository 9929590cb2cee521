// cl_khr_command_buffer. Headers and pocls differ on its types, so it has its own here.
#include "harness.h"

#ifdef HAS_COMMAND_PROPERTIES
#define NO_PROPERTIES NULL,
#define PROPERTIES const cl_properties *,
#else
#define NO_PROPERTIES
#define PROPERTIES
#endif

enum { FLAGS = 0x1293, SIMULTANEOUS_USE = 1, MUTABLE = 2, INVALID_POINTS = -1139 };
enum { ITEMS = 1000, SIZE = ITEMS * sizeof(cl_uint) };

typedef void *buffer_maker(cl_uint, const cl_command_queue *, const cl_properties *, cl_int *);
typedef cl_int buffer_action(void *);
typedef cl_int buffer_launch(cl_uint, cl_command_queue *, void *, cl_uint, const cl_event *,
                             cl_event *);
typedef cl_int range_recorder(void *, void *, void *, cl_kernel, cl_uint, const size_t *,
                              const size_t *, const size_t *, cl_uint, const cl_uint *, cl_uint *,
                              void **);
typedef cl_int copy_recorder(void *, void *, PROPERTIES cl_mem, cl_mem, size_t, size_t, size_t,
                             cl_uint, const cl_uint *, cl_uint *, void **);
typedef void *remapper(void *, cl_bool, cl_uint, const cl_command_queue *, cl_uint, void *const *,
                       void **, cl_int *);
typedef cl_int command_query(void *, cl_uint, size_t, void *, size_t *);
typedef cl_int updater(void *, cl_uint, const cl_uint *, const void **);

static void *function_named(const char *name) {
  cl_platform_id platform;
  CHECK_CL(clGetDeviceInfo(cpu.id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL));
  void *function = clGetExtensionFunctionAddressForPlatform(platform, name);
  if (!function)
    die("there is no %s", name);
  return function;
}
#define CALL(type, name) ((type *)function_named(name))

static void *new_list(cl_command_queue queue, cl_properties flags) {
  return MADE(CALL(buffer_maker, "clCreateCommandBufferKHR")(
      1, &queue, (cl_properties[]){FLAGS, flags, 0}, &made));
}

static cl_int finalise(void *list) {
  return CALL(buffer_action, "clFinalizeCommandBufferKHR")(list);
}

static cl_int enqueue(void *list, cl_event after, cl_event *event) {
  return CALL(buffer_launch, "clEnqueueCommandBufferKHR")(0, NULL, list, after != NULL,
                                                          after ? &after : NULL, event);
}

static void release(void *list) {
  CHECK_CL(CALL(buffer_action, "clReleaseCommandBufferKHR")(list));
}

// Its launch adds to each word that word's index, and 1.
static cl_uint record_launch(void *list, cl_mem buffer, void **handle) {
  cl_kernel kernel = kernel_from("kernel void k(global uint *p, uint x) {"
                                 "  p[get_global_id(0)] += get_global_id(0) + x;"
                                 "}",
                                 "");
  cl_uint point;
  set_buffer(kernel, 0, buffer);
  SET_VALUE(kernel, 1, cl_uint, 1);
  range_recorder *record = CALL(range_recorder, "clCommandNDRangeKernelKHR");
  const size_t items = ITEMS;
  cl_properties unknown[] = {FLAGS, 0, 0};
  EXPECT(record(list, NULL, unknown, kernel, 1, NULL, &items, NULL, 0, NULL, &point, handle),
         CL_INVALID_VALUE);
  cl_properties none[] = {0};
  CHECK_CL(record(list, NULL, handle ? none : NULL, kernel, 1, NULL, &items, NULL, 0, NULL, &point,
                  handle));
  SET_VALUE(kernel, 1, cl_uint, 1000);
  return point;
}

static cl_int record_copy(void *list, cl_mem from, cl_mem to, cl_uint after) {
  return CALL(copy_recorder, "clCommandCopyBufferKHR")(list, NULL, NO_PROPERTIES from, to, 0, 0,
                                                       SIZE, 1, &after, NULL, NULL);
}

static void expect_runs(cl_mem buffer, cl_uint runs) {
  const cl_uint *words = words_of(buffer);
  for (cl_uint i = 0; i < ITEMS; i++)
    EXPECT(words[i], runs * (i + 1));
}

static void replays(void) {
  cl_mem sums = zeroed_words(ITEMS), copy = zeroed_words(ITEMS);
  void *list = new_list(cpu.queue, 0);
  cl_uint point = record_launch(list, sums, NULL);
  EXPECT(record_copy(list, sums, copy, point + 1), INVALID_POINTS);
  CHECK_CL(record_copy(list, sums, copy, point));
  EXPECT(enqueue(list, NULL, NULL), CL_INVALID_OPERATION);
  CHECK_CL(finalise(list));
  EXPECT(finalise(list), CL_INVALID_OPERATION);
  EXPECT(record_copy(list, sums, copy, point), CL_INVALID_OPERATION);
  for (cl_uint runs = 0; runs < 3; runs++) {
    expect_runs(copy, runs);
    CHECK_CL(enqueue(list, NULL, NULL));
  }
  CHECK_CL(clFinish(cpu.queue));
  cl_event gate = new_gate(), event;
  CHECK_CL(enqueue(list, gate, &event));
  EXPECT(enqueue(list, NULL, NULL), CL_INVALID_OPERATION);
  open_gate(gate, -1);
  EXPECT(outcome_of(event) < 0, true);
  expect_runs(copy, 3);
  release(list);
}

static void simultaneous(void) {
  cl_mem sums = zeroed_words(ITEMS);
  void *list = new_list(cpu.queue, SIMULTANEOUS_USE);
  record_launch(list, sums, NULL);
  CHECK_CL(finalise(list));
  cl_event gate = new_gate();
  CHECK_CL(enqueue(list, gate, NULL));
  CHECK_CL(enqueue(list, NULL, NULL));
  release(list);
  open_gate(gate, CL_COMPLETE);
  expect_runs(sums, 2);
}

// The run's event spans its commands: a marker that waits for the same gate comes before the
// launch, and after the start.
static void profiled(void) {
  cl_command_queue queue = new_queue(CL_QUEUE_PROFILING_ENABLE),
                   other = new_queue(CL_QUEUE_PROFILING_ENABLE);
  cl_mem sums = zeroed_words(ITEMS);
  void *list = new_list(queue, 0);
  record_launch(list, sums, NULL);
  CHECK_CL(finalise(list));
  cl_event gate = new_gate(), run, marker;
  CHECK_CL(enqueue(list, gate, &run));
  CHECK_CL(clEnqueueMarkerWithWaitList(other, 1, &gate, &marker));
  open_gate(gate, CL_COMPLETE);
  CHECK_CL(clWaitForEvents(2, (cl_event[]){run, marker}));
  for (cl_uint at = CL_PROFILING_COMMAND_QUEUED; at < CL_PROFILING_COMMAND_END; at++)
    EXPECT(time_of(run, at) <= time_of(run, at + 1), true);
  EXPECT(time_of(run, CL_PROFILING_COMMAND_START) <= time_of(marker, CL_PROFILING_COMMAND_START),
         true);
  EXPECT(outcome_of(run) | outcome_of(marker), CL_COMPLETE);
  expect_runs(sums, 1);
  release(list);
  CHECK_CL(clReleaseCommandQueue(queue));
  CHECK_CL(clReleaseCommandQueue(other));
}

static void mutable_ranges(void) {
  enum { OFFSET = 100, FEWER = 300 };
  struct {
    void *handle;
    cl_uint counts[3], dimensions;
    const void *lists[3];
    const size_t *offset, *global, *local;
  } change = {.offset = &(size_t){OFFSET}, .global = &(size_t){FEWER}, .local = &(size_t){7}};
  cl_mem sums = zeroed_words(ITEMS);
  void *list = new_list(cpu.queue, MUTABLE);
  record_launch(list, sums, &change.handle);
  CHECK_CL(finalise(list));
  CHECK_CL(enqueue(list, NULL, NULL));
  expect_runs(sums, 1);
  updater *update = CALL(updater, "clUpdateMutableCommandsKHR");
  EXPECT(update(list, 1, &(cl_uint){0}, (const void *[]){&change}), CL_INVALID_WORK_GROUP_SIZE);
  change.local = &(size_t){10};
  CHECK_CL(update(list, 1, &(cl_uint){0}, (const void *[]){&change}));
  CHECK_CL(enqueue(list, NULL, NULL));
  const cl_uint *words = words_of(sums);
  for (cl_uint i = 0; i < ITEMS; i++)
    EXPECT(words[i], (i - OFFSET < FEWER ? 2 : 1) * (i + 1));
  release(list);
}

static void remapped(void) {
  enum { ITS_PROPERTIES = 0x12A2 };
  cl_mem sums = zeroed_words(ITEMS);
  void *list = new_list(cpu.queue, MUTABLE), *handle, *new_handle;
  record_launch(list, sums, &handle);
  CHECK_CL(finalise(list));
  void *copy = MADE(CALL(remapper, "clRemapCommandBufferKHR")(list, CL_FALSE, 1, &cpu.queue, 1,
                                                              &handle, &new_handle, &made));
  release(list);
  size_t size;
  CHECK_CL(CALL(command_query, "clGetMutableCommandInfoKHR")(new_handle, ITS_PROPERTIES, 0, NULL,
                                                             &size));
  EXPECT(size, sizeof(cl_properties));
  CHECK_CL(enqueue(copy, NULL, NULL));
  expect_runs(sums, 1);
  release(copy);
}

const struct test_case cases[] = {
    {"replays", replays, false},   {"simultaneous", simultaneous, false},
    {"profiled", profiled, false}, {"mutable-ranges", mutable_ranges, false},
    {"remapped", remapped, false}, {0}};
