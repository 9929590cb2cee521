// Times demicl's BLAS in turns with a peer. On a CPU that has as many threads, and every call is
// waited for. On a GPU the calls of a turn run back to back.
#include "timing.h"
#include "work.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char usage[] =
    "usage: bench-blas [OPTION...] CASE...\n"
    "A case is like sgemm:1024x1024x1024:NT, hgemv:8192x8192:T, dger:4096x4096, cdot:1000000,\n"
    "ztrsm:1024x1024:RUC or sbatch:32x32x32x1000. The peer runs half (h) and bfloat16 (b) in "
    "float.\n"
    "  --clblast        time CLBlast too\n"
    "  --launch         time an empty launch too\n"
    "  --first          time only demicl's first call of each case\n"
    "  --alone          time only demicl\n"
    "  --gemv           time a gemm in turns with demicl's gemv on its larger input\n"
    "  --rounds N       turns for each library (default 7)\n"
    "  --turn SECONDS   the length of a turn (default 0.05)";

struct choices {
  bool clblast, launch, first, alone, gemv;
  int rounds;
  double turn_seconds;
};

struct entry {
  void (*call)(const struct work *);
  const struct work *work;
};

static cl_kernel empty_kernel;

static void launch_nothing(const struct work *work) { launch(work->device, empty_kernel, 1, 1); }

static void repeat(void *data, int repeats) {
  const struct entry *entry = data;
  const bool waits_for_each = strcmp(peer_device, "cpu") == 0;
  for (int i = 1; i <= repeats; i++) {
    entry->call(entry->work);
    if (i < repeats && !waits_for_each)
      continue;
    if (entry->call == call_peer)
      wait_for_peer();
    else
      CHECK_CL(clFinish(entry->work->device.queue));
  }
}

// OpenBLAS's threads spin for a while after a call, and would take cores from the next turn.
static void wait_until_idle(void *data, int repeats) {
  (void)data, (void)repeats;
  for (int naps = 0; naps < 100 && strcmp(peer_device, "cpu") == 0; naps++) {
    clock_t before = clock();
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    if (clock() - before < CLOCKS_PER_SEC / 2000)
      return;
  }
}

static void compare(const char *name, const struct work *work, struct choices choices) {
  struct entry ours = {call_demicl, work}, peer = {call_peer, work};
  struct entry clblast = {call_clblast, work}, empty = {launch_nothing, work};
  struct contender contenders[5] = {
      {repeat, &peer, 0}, {wait_until_idle, NULL, 0}, {repeat, &ours, 0}};
  size_t count = 3;
  const struct contender absent = {.seconds = NAN}, *theirs = &absent, *floor = &absent;
  if (choices.launch) {
    floor = &contenders[count];
    contenders[count++] = (struct contender){repeat, &empty, 0};
  }
  if (choices.clblast && !is_narrow(work) && work->routine <= BATCH) {
    theirs = &contenders[count];
    contenders[count++] = (struct contender){repeat, &clblast, 0};
  }
  time_in_turns(contenders, count, choices.rounds, choices.turn_seconds);

  double gflop = flops_of(work) / 1e9, native = contenders[0].seconds, own = contenders[2].seconds;
  printf("%-26s\t%.3f\t%.4g\t%.4g\t%.4g\t%.1f\t%.1f\n", name, native / own, gflop / own,
         gflop / native, gflop / theirs->seconds, own * 1e6, floor->seconds * 1e6);
}

static void time_first_call(const char *name, const struct work *work) {
  double start = now();
  repeat(&(struct entry){call_demicl, work}, 1);
  printf("%-26s\t%.3f\n", name, now() - start);
}

static void time_alone(const char *name, const struct work *work, struct choices choices) {
  struct contender ours = {repeat, &(struct entry){call_demicl, work}, 0};
  time_in_turns(&ours, 1, choices.rounds, choices.turn_seconds);
  printf("%-26s\t%.4g\n", name, ours.seconds);
}

static void compare_with_gemv(const char *name, const struct work *work, struct choices choices) {
  if (work->routine != GEMM)
    die("--gemv: %s is not a gemm", name);
  struct work gemv = *work;
  gemv.routine = GEMV;
  gemv.n = 1;
  if (work->n > work->m) {
    gemv.m = work->n;
    gemv.a = work->b;
    gemv.b = work->a;
    gemv.a_form = work->b_form == 'N' ? 'T' : 'N';
  }
  struct contender both[] = {{repeat, &(struct entry){call_demicl, &gemv}, 0},
                             {repeat, &(struct entry){call_demicl, work}, 0}};
  time_in_turns(both, COUNT(both), choices.rounds, choices.turn_seconds);
  printf("%-26s\t%.3f\t%.4g\n", name, both[0].seconds / both[1].seconds, both[1].seconds);
}

static struct choices parse_options(int argc, char **argv) {
  static const struct option options[] = {
      {"clblast", no_argument, NULL, 'c'},    {"launch", no_argument, NULL, 'l'},
      {"first", no_argument, NULL, 'f'},      {"rounds", required_argument, NULL, 'r'},
      {"turn", required_argument, NULL, 't'}, {"alone", no_argument, NULL, 'a'},
      {"gemv", no_argument, NULL, 'g'},       {0}};
  struct choices choices = {.rounds = 7, .turn_seconds = 0.05};
  for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
    choices.clblast |= option == 'c';
    choices.launch |= option == 'l';
    choices.first |= option == 'f';
    choices.alone |= option == 'a';
    choices.gemv |= option == 'g';
    if (option == 'r')
      choices.rounds = (int)strtol(optarg, NULL, 10);
    if (option == 't')
      choices.turn_seconds = strtod(optarg, NULL);
    if (option == '?' || choices.rounds < 1 || !(choices.turn_seconds >= 0))
      die("%s", usage);
  }
  if (optind == argc)
    die("%s", usage);
  for (int i = optind; i < argc; i++)
    parse_work(argv[i]);
  return choices;
}

int main(int argc, char **argv) {
  struct choices choices = parse_options(argc, argv);
  setenv("DEMICL_TEST_DEVICE", peer_device, 1);
  struct device device = open_device();
  cl_uint cores;
  CHECK_CL(clGetDeviceInfo(device.id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof cores, &cores, NULL));
  const char *peer = start_peer((int)cores);
  demicl_handle *handle;
  if (demicl_create(device.context, device.id, &handle) != DEMICL_SUCCESS)
    die("%s", demicl_error_message());
  if (choices.launch) {
    cl_program program = build_source(device, "kernel void nothing(void) {}", "");
    empty_kernel = make_kernel(program, "nothing");
    CHECK_CL(clReleaseProgram(program));
  }

  printf("# %u compute units; %s\n", cores, peer);
  printf("%-26s\t%s\n", "# case",
         choices.first || choices.alone ? "seconds"
         : choices.gemv                 ? "ratio\tseconds"
                                        : "ratio\tGFLOP/s\tpeer\tCLBlast\tcall us\tlaunch us");
  for (int i = optind; i < argc; i++) {
    struct work work = parse_work(argv[i]);
    work.device = device;
    work.handle = handle;
    allocate_operands(&work);
    wait_until_idle(NULL, 1);
    if (choices.first)
      time_first_call(argv[i], &work);
    else if (choices.alone)
      time_alone(argv[i], &work, choices);
    else if (choices.gemv)
      compare_with_gemv(argv[i], &work, choices);
    else
      compare(argv[i], &work, choices);
    fflush(stdout);
    free_operands(&work);
  }

  if (empty_kernel)
    CHECK_CL(clReleaseKernel(empty_kernel));
  demicl_release(handle);
  close_device(device);
  return EXIT_SUCCESS;
}
