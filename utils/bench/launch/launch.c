// bench-launch: prints a name and the microseconds of each way to launch a trivial kernel, with a
// tab between them.
#include "opencl.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

enum { FEW = 64, MANY = 65536, GROUPS = 16384 };

static const char source[] = "kernel void by_item(global int *p) { p[get_global_id(0)] += 1; }\n"
                             "kernel void by_group(global int *p) { p[get_group_id(0)] += 1; }\n";
static struct device device;
static cl_mem buffer;

struct way {
  const char *name;
  void (*run)(void *way, int repeats);
  const char *kernel_name;
  size_t items, group;
  cl_kernel kernel;
};

static void enqueue(const struct way *way) {
  CHECK_CL(clEnqueueNDRangeKernel(device.queue, way->kernel, 1, NULL, &way->items,
                                  way->group ? &way->group : NULL, 0, NULL, NULL));
}

static void waited(void *way, int repeats) {
  for (int i = 0; i < repeats; i++) {
    enqueue(way);
    CHECK_CL(clFinish(device.queue));
  }
}

static void queued(void *way, int repeats) {
  for (int i = 0; i < repeats; i++)
    enqueue(way);
  CHECK_CL(clFinish(device.queue));
}

static void with_transfers(void *way, int repeats) {
  static cl_int data[FEW];
  for (int i = 0; i < repeats; i++) {
    CHECK_CL(
        clEnqueueWriteBuffer(device.queue, buffer, CL_FALSE, 0, sizeof data, data, 0, NULL, NULL));
    enqueue(way);
    read_buffer(device, buffer, sizeof data, data);
  }
}

static void with_new_sizes(void *data, int repeats) {
  struct way *way = data;
  for (int i = 0; i < repeats; i++) {
    way->items = way->items % GROUPS + 1;
    waited(way, 1);
  }
}

int main(void) {
  struct way ways[] = {
      {"A launch and a wait", waited, "by_item", FEW, FEW, NULL},
      {"A queued launch", queued, "by_item", FEW, FEW, NULL},
      {"Write, launch and read", with_transfers, "by_item", FEW, FEW, NULL},
      {"65,536 work-items and a wait", waited, "by_item", MANY, 0, NULL},
      {"16,384 groups of one", waited, "by_item", GROUPS, 1, NULL},
      {"The same, by get_group_id", waited, "by_group", GROUPS, 1, NULL},
      {"A new global size", with_new_sizes, "by_item", 1000, 0, NULL},
  };
  device = open_device();
  void *zeros = checked_calloc(MANY, sizeof(cl_int));
  buffer = make_buffer(device, MANY * sizeof(cl_int), zeros);
  cl_program program = build_source(device, source, "");
  for (struct way *way = ways; way < ways + COUNT(ways); way++) {
    way->kernel = make_kernel(program, way->kernel_name);
    set_buffer(way->kernel, 0, buffer);
    struct contender contender = {.run = way->run, .data = way};
    time_in_turns(&contender, 1, 9, 0.01);
    printf("%s\t%g\n", way->name, contender.seconds * 1e6);
    CHECK_CL(clReleaseKernel(way->kernel));
  }
  CHECK_CL(clReleaseProgram(program));
  CHECK_CL(clReleaseMemObject(buffer));
  close_device(device);
  free(zeros);
  return EXIT_SUCCESS;
}
