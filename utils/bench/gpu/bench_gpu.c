// Times libdemicl and cuBLAS in turns on one card, on random data, and checks each result.
#include "problem.h"
#include "random.h"
#include "timing.h"

#include <CL/cl_half.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: bench-gpu [--positive] TYPE,ROUTINE,TRANSPOSITIONS,M,N,K[,COUNT]...\n"
    "as in half,gemm,NT,4096,4096,4096 or float,gemv,TN,512,1,512 or double,nrm2,NN,1,1,9999.\n"
    "The types half-float and bfloat16-float give gemm a float result.\n"
    "The data lie between -1 and 1, or with --positive between 0 and 1.";

static int index_in(const char *const *names, int count, const char *name) {
  for (int i = 0; i < count; i++)
    if (strcmp(names[i], name) == 0)
      return i;
  return -1;
}

static struct problem parse(const char *text) {
  static const char *const names[] = {"half",   "bfloat16",   "float",
                                      "double", "half-float", "bfloat16-float"};
  static const demicl_type types[] = {DEMICL_HALF, DEMICL_BFLOAT16, DEMICL_FLOAT, DEMICL_DOUBLE};
  static const char *const routines[] = {"gemm", "gemv", "dot", "nrm2"};
  static const char *const transpositions[] = {"NN", "NT", "TN", "TT"};
  char words[3][16] = {{0}};
  struct problem p = {.count = 1};
  int fields = sscanf(text, "%15[^,],%15[^,],%15[^,],%zu,%zu,%zu,%zu", words[0], words[1], words[2],
                      &p.m, &p.n, &p.k, &p.count);
  int type = index_in(names, COUNT(names), words[0]), routine = index_in(routines, 4, words[1]);
  int transposed = index_in(transpositions, 4, words[2]);
  const bool is_mixed = type >= (int)COUNT(types);
  if (fields < 6 || type < 0 || routine < 0 || transposed < 0 || !p.m || !p.n || !p.k || !p.count ||
      (routine != GEMM && (is_mixed || p.n * p.count != 1)) || (routine >= DOT && p.m != 1))
    die("%s", usage);
  p.type = types[(size_t)type % COUNT(types)];
  p.c_type = is_mixed ? DEMICL_FLOAT : p.type;
  p.routine = (enum routine)routine;
  p.transposes_a = transposed / 2;
  p.transposes_b = transposed % 2;
  p.bytes[A] = p.count * p.m * p.k * size_of(p.type);
  p.bytes[B] = routine == NRM2 ? 0 : p.count * p.k * p.n * size_of(p.type);
  p.bytes[C] = p.count * p.m * p.n * size_of(p.c_type);
  return p;
}

// Every bit of the significand is random: the power that a card draws, and so its clock, depends on
// that.
static void fill_randomly(unsigned char *data, size_t bytes, demicl_type type, bool is_positive,
                          uint64_t seed) {
  const size_t period = 4000037, size = size_of(type), count = bytes / size;
  for (size_t i = 0; i < count && i < period; i++) {
    double x = (double)random_below(&seed, 1ULL << 53) * 0x1p-52 - 1;
    x = is_positive ? fabs(x) : x;
    union {
      float value;
      uint32_t bits;
    } single = {(float)x};
    if (type == DEMICL_HALF)
      ((cl_half *)data)[i] = cl_half_from_double(x, CL_HALF_RTE);
    else if (type == DEMICL_BFLOAT16)
      ((uint16_t *)data)[i] = (uint16_t)(single.bits >> 16);
    else if (type == DEMICL_FLOAT)
      ((float *)data)[i] = single.value;
    else
      ((double *)data)[i] = x;
  }
  for (size_t i = period; i < count; i += period)
    memcpy(data + i * size, data, (count - i < period ? count - i : period) * size);
}

// Every problem takes the start of the same buffers.
struct our_work {
  const struct problem *problem;
  demicl_call call;
  cl_mem buffers[OPERANDS];
  void *host[OPERANDS], *their_result;
};

static demicl_status call(const struct our_work *work) {
  const struct problem *p = work->problem;
  const demicl_scalar one = {1, 0}, zero = {0, 0};
  demicl_matrix a = {work->buffers[A],
                     0,
                     p->m,
                     p->k,
                     a_leading(p),
                     p->transposes_a ? DEMICL_ROW_MAJOR : DEMICL_COLUMN_MAJOR,
                     0};
  demicl_matrix b = {work->buffers[B],
                     0,
                     p->k,
                     p->n,
                     b_leading(p),
                     p->transposes_b ? DEMICL_ROW_MAJOR : DEMICL_COLUMN_MAJOR,
                     0};
  demicl_matrix c = {work->buffers[C], 0, p->m, p->n, p->m, DEMICL_COLUMN_MAJOR, 0};
  demicl_vector row = {a.buffer, 0, p->k, 1, 0}, column = {b.buffer, 0, p->k, 1, 0};
  if (p->routine == NRM2)
    return demicl_nrm2(&work->call, p->type, row, c.buffer, 0);
  if (p->routine == DOT)
    return demicl_dot(&work->call, p->type, row, column, c.buffer, 0);
  if (p->routine == GEMV)
    return demicl_gemv(&work->call, p->type, one, a, column, zero,
                       (demicl_vector){c.buffer, 0, p->m, 1, 0});
  return demicl_gemm_mixed(&work->call, p->type, p->c_type, p->count, one, a, p->m * p->k, b,
                           p->k * p->n, zero, c, p->m * p->n);
}

static void run_ours(void *data, int repeats) {
  const struct our_work *work = data;
  for (int i = 0; i < repeats; i++)
    if (call(work) != DEMICL_SUCCESS)
      die("%s", demicl_error_message());
  CHECK_CL(clFinish(work->call.queue));
}

static bool compare(struct device device, struct our_work ours, const char *text,
                    bool is_positive) {
  struct problem p = parse(text);
  p.is_positive = is_positive;
  ours.problem = &p;
  // Our output starts as NaNs.
  CHECK_CL(clEnqueueFillBuffer(device.queue, ours.buffers[C], &(cl_ushort){0xffff},
                               sizeof(cl_ushort), 0, p.bytes[C], 0, NULL, NULL));
  struct contender turns[] = {{run_ours, &ours, 0}, {run_cublas, &p, 0}};
  time_in_turns(turns, COUNT(turns), 5, 0.01);

  read_cublas_result(p.bytes[C], ours.their_result);
  read_buffer(device, ours.buffers[C], p.bytes[C], ours.host[C]);
  const struct verdict verdict = verify(&p, ours.host, ours.their_result);
  double amount = p.routine == GEMM ? 2e-12 * (double)(p.count * p.m * p.n * p.k)
                                    : 1e-9 * (double)(p.bytes[A] + p.bytes[B]);
  printf("%-38s %8.1f us %7.1f %7.1f %-7s %7.2g %7.2g %6.3f %s\n", text, 1e6 * turns[0].seconds,
         amount / turns[0].seconds, amount / turns[1].seconds,
         p.routine == GEMM ? "TFLOP/s" : "GB/s", verdict.our_error, verdict.their_error,
         turns[1].seconds / turns[0].seconds, verdict.is_right ? "right" : "WRONG");
  fflush(stdout);
  return verdict.is_right;
}

int main(int argc, char **argv) {
  const bool is_positive = argc > 1 && strcmp(argv[1], "--positive") == 0;
  argc -= is_positive;
  argv += is_positive;
  if (argc < 2)
    die("%s", usage);
  size_t room[OPERANDS] = {1, 1, 1};
  for (int i = 1; i < argc; i++) {
    const struct problem p = parse(argv[i]);
    for (int j = A; j < OPERANDS; j++)
      room[j] = room[j] < p.bytes[j] ? p.bytes[j] : room[j];
  }
  setenv("DEMICL_TEST_DEVICE", "gpu", 1);
  struct device device = open_device();
  demicl_handle *handle;
  demicl_tier tier;
  if (demicl_create(device.context, device.id, &handle) || demicl_get_tier(handle, &tier))
    die("%s", demicl_error_message());
  char name[256], driver[256];
  CHECK_CL(clGetDeviceInfo(device.id, CL_DEVICE_NAME, sizeof name, name, NULL));
  CHECK_CL(clGetDeviceInfo(device.id, CL_DRIVER_VERSION, sizeof driver, driver, NULL));
  printf("%s, driver %s, tier %d: our time, our speed, cuBLAS's, our error, cuBLAS's, ratio of "
         "speeds\n",
         name, driver, (int)tier);

  struct our_work ours = {.call = {.handle = handle, .queue = device.queue},
                          .their_result = checked_calloc(room[C], 1)};
  start_cublas(room);
  for (int j = A; j < OPERANDS; j++) {
    ours.host[j] = checked_calloc(room[j], 1);
    ours.buffers[j] = make_buffer(device, room[j], NULL);
  }
  bool right = true;
  for (int i = 1; i < argc; i++) {
    const demicl_type type = parse(argv[i]).type;
    for (int j = A; j < C && (i == 1 || type != parse(argv[i - 1]).type); j++) {
      fill_randomly(ours.host[j], room[j], type, is_positive, (uint64_t)j + 1);
      write_buffer(device, ours.buffers[j], room[j], ours.host[j]);
      write_for_cublas(j, room[j], ours.host[j]);
    }
    right &= compare(device, ours, argv[i], is_positive);
  }

  for (int j = A; j < OPERANDS; j++) {
    CHECK_CL(clReleaseMemObject(ours.buffers[j]));
    free(ours.host[j]);
  }
  free(ours.their_result);
  demicl_release(handle);
  close_device(device);
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
