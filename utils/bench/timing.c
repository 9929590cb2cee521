#include "timing.h"

#include <stdlib.h>
#include <time.h>

void run_kernel_work(void *data, int repeats) {
  const struct kernel_work *work = data;
  for (int i = 0; i < repeats; i++)
    launch(work->device, work->kernel, work->items, work->group);
  CHECK_CL(clFinish(work->device.queue));
}

double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double time_turn(const struct contender *contender, int repeats) {
  double start = now();
  contender->run(contender->data, repeats);
  return (now() - start) / repeats;
}

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void time_in_turns(struct contender *contenders, size_t count, int rounds, double turn_seconds) {
  double *samples = checked_calloc(count * (size_t)rounds, sizeof *samples);
  for (size_t i = 0; i < count; i++) {
    time_turn(&contenders[i], 1);
    contenders[i].seconds = time_turn(&contenders[i], 1);
  }
  // A single call is much slower than one of many, so each turn sets the length of the next.
  for (int round = 0; round < rounds; round++)
    for (size_t i = 0; i < count; i++)
      samples[i * (size_t)rounds + (size_t)round] = contenders[i].seconds =
          time_turn(&contenders[i], 1 + (int)(turn_seconds / contenders[i].seconds));
  for (size_t i = 0; i < count; i++) {
    double *own = samples + i * (size_t)rounds;
    qsort(own, (size_t)rounds, sizeof *own, compare_doubles);
    contenders[i].seconds = own[rounds / 2];
  }
  free(samples);
}
