// The state of the application's process does not matter, and is left as it was.
#include "harness.h"

#include <fenv.h>
#include <ftw.h>
#include <glob.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void new_kernel(void) { run_new_kernel(1); }
static void another_kernel(void) { run_new_kernel(2); }

static void in_child(void (*run)(void)) {
  pid_t child = fork();
  if (!child) {
    alarm(600);
    run();
    _exit(EXIT_SUCCESS);
  }
  int status;
  EXPECT(waitpid(child, &status, 0), child);
  EXPECT(status, 0);
}

static void open_and_run(void) {
  cpu = open_device();
  new_kernel();
}

static void early_fork(void) {
  cl_platform_id platform;
  cl_device_id device;
  CHECK_CL(clGetPlatformIDs(1, &platform, NULL));
  in_child(open_and_run);
  CHECK_CL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
  in_child(open_and_run);
  open_and_run();
}

static cl_event pending;

static void be_refused(void) {
  const char *source = "kernel void k(void) {}";
  EXPECT(clWaitForEvents(1, &pending), CL_OUT_OF_RESOURCES);
  EXPECT(clFinish(cpu.queue), CL_OUT_OF_RESOURCES);
  EXPECT(clEnqueueMarkerWithWaitList(cpu.queue, 0, NULL, NULL), CL_OUT_OF_RESOURCES);
  EXPECT(clCreateBuffer(cpu.context, 0, 4, NULL, &made), NULL);
  EXPECT(clCreateContext(NULL, 1, &cpu.id, NULL, NULL, &made), NULL);
  cl_program program = clCreateProgramWithSource(cpu.context, 1, &source, NULL, &made);
  EXPECT(program ? clBuildProgram(program, 0, NULL, NULL, NULL, NULL) : made, CL_OUT_OF_RESOURCES);
  CHECK_CL(clReleaseEvent(pending));
  CHECK_CL(clReleaseCommandQueue(cpu.queue));
  CHECK_CL(clReleaseContext(cpu.context));
}

static void late_fork(void) {
  new_kernel();
  cl_event gate = new_gate();
  CHECK_CL(clEnqueueMarkerWithWaitList(cpu.queue, 1, &gate, &pending));
  in_child(be_refused);
  open_gate(gate, CL_COMPLETE);
  EXPECT(outcome_of(pending), CL_COMPLETE);
  another_kernel();
}

static void ignored_children(void) {
  signal(SIGCHLD, SIG_IGN);
  open_and_run();
  another_kernel();
}

// The masked lanes divide by zero, and so does one work-item.
static void arithmetic_modes(void) {
  enum { ITEMS = 64, USED = 50, THIRD = 0x3eaaaaab, INFINITE = 0x7f800000 };
  const int traps = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW;
  feenableexcept(traps);
  fesetround(FE_TOWARDZERO);
  // Not every CPU has traps.
  int enabled = fegetexcept();
  cpu = open_device();
  cl_kernel kernel = kernel_from("kernel void k(global float *p, float three) {"
                                 "  size_t i = get_global_id(0);"
                                 "  if (i < 50) p[i] = 1 / (i ? three : three - 3);"
                                 "}",
                                 "");
  cl_mem buffer = zeroed_words(ITEMS);
  set_buffer(kernel, 0, buffer);
  SET_VALUE(kernel, 1, cl_float, 3);
  for (int round = 0; round < 20; round++) {
    launch(cpu, kernel, ITEMS, ITEMS);
    const cl_uint *found = words_of(buffer);
    for (size_t i = 0; i < ITEMS; i++)
      EXPECT(found[i], !i ? INFINITE : i < USED ? THIRD : 0);
  }
  // Filling an image rounds on the host.
  const size_t origin[3] = {0}, region[] = {1, 1, 1};
  const cl_uint colour[] = {0x3f7fbe77, 0x7f7fffff, 0x7fc00000, 0x3f000000};
  cl_uint pixel;
  cl_mem image = MADE(clCreateImage(
      cpu.context, 0, &(cl_image_format){CL_RGBA, CL_UNORM_INT8},
      &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = 1}, NULL, &made));
  CHECK_CL(clEnqueueFillImage(cpu.queue, image, colour, origin, region, 0, NULL, NULL));
  CHECK_CL(
      clEnqueueReadImage(cpu.queue, image, CL_TRUE, origin, region, 0, 0, &pixel, 0, NULL, NULL));
  EXPECT(pixel, 0x8000ffff);
  CHECK_CL(clReleaseMemObject(image));
  EXPECT(fegetround(), FE_TOWARDZERO);
  EXPECT(fegetexcept(), enabled);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

static void removed_cache(void) {
  new_kernel();
  const char *cache = getenv("DEMICL_CACHE_DIR");
  EXPECT(cache && nftw(cache, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0, true);
  another_kernel();
  new_kernel();
}

// Counts the files of processes or threads for whose text `visit` is true.
static size_t each_status(const char *pattern, bool (*visit)(const char *status)) {
  glob_t found = {0};
  size_t count = 0;
  glob(pattern, 0, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    char text[8192] = "";
    FILE *file = fopen(found.gl_pathv[i], "r");
    count += file && fread(text, 1, sizeof text - 1, file) && visit(text);
    if (file)
      fclose(file);
  }
  globfree(&found);
  return count;
}

static long field_of(const char *status, const char *label) {
  const char *found = strstr(status, label);
  if (!found)
    die("there is no %s", label);
  return strtol(found + strlen(label), NULL, 10);
}

static bool kill_if_child(const char *status) {
  if (field_of(status, "\nPPid:") != getpid())
    return false;
  pid_t child = (pid_t)field_of(status, "\nPid:");
  return kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child;
}

// As a reaper, this process is the parent of the servers that it has started.
static void killed_servers(void) {
  EXPECT(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
  open_and_run();
  for (cl_uint round = 0; round < 2; round++) {
    EXPECT(each_status("/proc/[0-9]*/status", kill_if_child) > 0, true);
    for (cl_uint i = 0; i < 3; i++)
      run_new_kernel(10 * round + i + 2);
  }
}

static bool is_ours(const char *status) { return strstr(status, "Name:\tdemicl-") == status; }

static long switches;

static bool is_busy(const char *status) {
  switches += is_ours(status) ? field_of(status, "\nvoluntary_ctxt_switches:") : 0;
  return is_ours(status) && !strstr(status, "\nState:\tS");
}

// In the end, no thread of ours runs or wakes.
static void idles(void) {
  new_kernel();
  for (long before = -1;; before = switches) {
    usleep(100000);
    switches = 0;
    if (!each_status("/proc/self/task/*/status", is_busy) && switches == before)
      break;
  }
  EXPECT(each_status("/proc/self/task/*/status", is_ours) > 0, true);
}

static cpu_set_t confinement;

static bool is_confined_worker(const char *status) {
  cpu_set_t cpus;
  if (sched_getaffinity((pid_t)field_of(status, "\nPid:"), sizeof cpus, &cpus) == 0)
    EXPECT(CPU_EQUAL(&cpus, &confinement), true);
  return strstr(status, "Name:\tdemicl-worker") == status;
}

static void one_cpu(void) {
  CPU_SET(sched_getcpu(), &confinement);
  EXPECT(sched_setaffinity(0, sizeof confinement, &confinement), 0);
  open_and_run();
  cl_uint units;
  CHECK_CL(clGetDeviceInfo(cpu.id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
  EXPECT(units, 1);
  size_t workers;
  while (!(workers = each_status("/proc/self/task/*/status", is_confined_worker)))
    pause_briefly();
  EXPECT(workers, 1);
}

const struct test_case cases[] = {{"new-kernel", new_kernel, false},
                                  {"another-kernel", another_kernel, false},
                                  {"early-fork", early_fork, true},
                                  {"late-fork", late_fork, false},
                                  {"ignored-children", ignored_children, true},
                                  {"arithmetic-modes", arithmetic_modes, true},
                                  {"removed-cache", removed_cache, false},
                                  {"killed-servers", killed_servers, true},
                                  {"idles", idles, false},
                                  {"one-cpu", one_cpu, true},
                                  {0}};
