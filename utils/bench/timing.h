// Timing on a noisy machine: contenders take turns, and each reports the median of its rounds.
#ifndef DEMICL_BENCH_TIMING_H
#define DEMICL_BENCH_TIMING_H

#include "opencl.h"

#include <stddef.h>

struct contender {
  // Does the work `repeats` times and waits for it.
  void (*run)(void *data, int repeats);
  void *data;
  double seconds; // for doing it once
};

// A kernel with its arguments set. A `group` of 0 leaves the work-group size to the device.
struct kernel_work {
  struct device device;
  cl_kernel kernel;
  size_t items, group;
};

// A contender's `run`, for data that is a `struct kernel_work`.
void run_kernel_work(void *data, int repeats);

double now(void);
// Warms each contender up, then gives each `rounds` turns of about `turn_seconds`.
void time_in_turns(struct contender *contenders, size_t count, int rounds, double turn_seconds);

#endif
