#include "work.h"

#include "random.h"

#include <CL/cl_half.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Sizes name fields of a work, and each operand's elements are a product of those.
static const struct {
  const char *name, *sizes, *operands[3];
  double flops; // for each of m n k
} routines[] = {
    [NRM2] = {"nrm2", "k", {"k", "", ""}, 2},
    [DOT] = {"dot", "k", {"k", "k", ""}, 2},
    [GEMV] = {"gemv", "mk", {"mk", "k", "m"}, 2},
    [GER] = {"ger", "mn", {"m", "n", "mn"}, 2},
    [GEMM] = {"gemm", "mnk", {"mk", "kn", "mn"}, 2},
    [BATCH] = {"batch", "mnkc", {"mkc", "knc", "mnc"}, 2},
    [ASUM] = {"asum", "k", {"k", "", ""}, 1},
    [AMAX] = {"amax", "k", {"k", "", ""}, 1},
    [AXPY] = {"axpy", "k", {"k", "k", ""}, 2},
    [SCAL] = {"scal", "k", {"k", "", ""}, 1},
    [COPY] = {"copy", "k", {"k", "k", ""}, 1},
    [SWAP] = {"swap", "k", {"k", "k", ""}, 1},
    [ROT] = {"rot", "k", {"k", "k", ""}, 6},
    [SYMV] = {"symv", "k", {"kk", "k", "k"}, 2},
    [TRMV] = {"trmv", "k", {"kk", "k", ""}, 1},
    [TRSV] = {"trsv", "k", {"kk", "k", ""}, 1},
    [SYR] = {"syr", "n", {"n", "", "nn"}, 1},
    [SYR2] = {"syr2", "n", {"n", "n", "nn"}, 2},
    [SYMM] = {"symm", "mn", {"kk", "mn", "mn"}, 2},
    [HEMM] = {"hemm", "mn", {"kk", "mn", "mn"}, 2},
    [SYRK] = {"syrk", "nk", {"nk", "", "nn"}, 1},
    [HERK] = {"herk", "nk", {"nk", "", "nn"}, 1},
    [SYR2K] = {"syr2k", "nk", {"nk", "nk", "nn"}, 2},
    [HER2K] = {"her2k", "nk", {"nk", "nk", "nn"}, 2},
    [TRMM] = {"trmm", "mn", {"kk", "mn", ""}, 1},
    [TRSM] = {"trsm", "mn", {"kk", "mn", ""}, 1},
};

static _Noreturn void bad_case(const char *name) {
  fprintf(stderr, "'%s' is not a case. One is a letter of h, s, d, c, z and b, and then one of\n",
          name);
  for (size_t i = 0; i < COUNT(routines); i++)
    fprintf(stderr, " %s:%s", routines[i].name, routines[i].sizes);
  die("\nwith the sizes joined by x. After another colon come N, T or C for each input, R for the\n"
      "right side, and U for the upper triangle.");
}

static size_t *size_named(struct work *work, char letter) {
  return letter == 'm'   ? &work->m
         : letter == 'n' ? &work->n
         : letter == 'k' ? &work->k
                         : &work->count;
}

static void parse_forms(struct work *work, const char *name, const char *forms) {
  char *next[] = {&work->a_form, &work->b_form};
  work->a_form = work->b_form = 'N';
  for (size_t seen = 0; *forms; forms++) {
    if (*forms == 'R' || *forms == 'U')
      *(*forms == 'R' ? &work->is_right : &work->is_upper) = true;
    else if (strchr("NTC", *forms) && seen < COUNT(next))
      *next[seen++] = *forms;
    else
      bad_case(name);
  }
}

struct work parse_work(const char *name) {
  static const char letters[] = "hsdczb";
  const char *letter = *name ? strchr(letters, *name) : NULL;
  char *rest = (char *)strchr(name, ':');
  size_t routine = 0, length = rest ? (size_t)(rest - name - 1) : 0;
  while (letter && routine < COUNT(routines) &&
         (strncmp(name + 1, routines[routine].name, length) != 0 ||
          strlen(routines[routine].name) != length))
    routine++;
  if (!letter || !rest || routine == COUNT(routines))
    bad_case(name);

  struct work work = {.routine = (enum routine)routine, .type = (demicl_type)(letter - letters)};
  work.m = work.n = work.k = work.count = 1;
  for (const char *size = routines[routine].sizes; *size; size++) {
    size_t value = strtoull(rest + 1, &rest, 10);
    if (value == 0 || value > INT_MAX || (size[1] ? *rest != 'x' : *rest && *rest != ':'))
      bad_case(name);
    *size_named(&work, *size) = value;
  }
  parse_forms(&work, name, *rest ? rest + 1 : rest);

  // The transposed gemv's sizes are those of the stored matrix.
  if (routine == GEMV && work.a_form != 'N') {
    size_t rows = work.m;
    work.m = work.k;
    work.k = rows;
  }
  if (strcmp(routines[routine].operands[2], "nn") == 0)
    work.m = work.n;
  if (routine >= SYMV && routine <= TRSV)
    work.m = work.k;
  if (strcmp(routines[routine].operands[1], "mn") == 0)
    work.k = work.is_right ? work.n : work.m;
  return work;
}

static bool is_complex(demicl_type type) {
  return type == DEMICL_COMPLEX_FLOAT || type == DEMICL_COMPLEX_DOUBLE;
}

double flops_of(const struct work *work) {
  double each = routines[work->routine].flops * (!is_complex(work->type) ? 1
                                                 : work->routine == NRM2 ? 2
                                                                         : 4);
  return each * (double)work->m * (double)work->n * (double)work->k * (double)work->count;
}

static void set_real(void *data, size_t size, size_t i, double value) {
  if (size == sizeof(double))
    ((double *)data)[i] = value;
  else
    ((float *)data)[i] = (float)value;
}

static cl_mem make_narrow_buffer(const struct work *work, const float *values, size_t count) {
  cl_ushort *narrow = checked_calloc(count, sizeof *narrow);
  for (size_t i = 0; i < count; i++) {
    cl_uint bits;
    memcpy(&bits, &values[i], sizeof bits);
    narrow[i] = work->type == DEMICL_HALF ? cl_half_from_float(values[i], CL_HALF_RTZ)
                                          : (cl_ushort)(bits >> 16);
  }
  cl_mem buffer = make_buffer(work->device, count * sizeof *narrow, narrow);
  free(narrow);
  return buffer;
}

static cl_mem make_operand(struct work *work, int operand, void **peer) {
  const bool wide = work->type == DEMICL_DOUBLE || work->type == DEMICL_COMPLEX_DOUBLE;
  const size_t parts = is_complex(work->type) ? 2 : 1, size = wide ? sizeof(double) : sizeof(float);
  size_t reals = parts;
  for (const char *side = routines[work->routine].operands[operand]; *side; side++)
    reals *= *size_named(work, *side);
  reals = reals < 2 ? 2 : reals; // a narrow result must hold an index
  const size_t bytes = reals * size;
  void *data;
  // As well aligned as a buffer is.
  if (posix_memalign(&data, 128, bytes) != 0)
    die("out of memory");
  // A triangle is applied again and again in place, and so is close to the identity.
  const bool is_triangle =
      operand == 0 && (work->routine == TRMV || work->routine == TRSV || work->routine >= TRMM);
  const size_t period = 65537;
  uint64_t seed = reals + (size_t)operand;
  for (size_t i = 0; i < reals && i < period; i++)
    set_real(data, size, i, random_real(&seed) * (is_triangle ? 0x1p-20 : 1));
  for (size_t at = period * size; at < bytes; at += period * size)
    memcpy((char *)data + at, data, bytes - at < period * size ? bytes - at : period * size);
  for (size_t i = 0; is_triangle && i < reals; i += parts * (work->k + 1))
    set_real(data, size, i, 1);

  cl_mem buffer = is_narrow(work) ? make_narrow_buffer(work, data, reals)
                                  : make_buffer(work->device, bytes, data);
  *peer = give_to_peer(data, bytes);
  return buffer;
}

void allocate_operands(struct work *work) {
  work->a = make_operand(work, 0, &work->peer_a);
  work->b = make_operand(work, 1, &work->peer_b);
  work->c = make_operand(work, 2, &work->peer_c);
}

void free_operands(struct work *work) {
  CHECK_CL(clReleaseMemObject(work->a));
  CHECK_CL(clReleaseMemObject(work->b));
  CHECK_CL(clReleaseMemObject(work->c));
  free_for_peer(work->peer_a);
  free_for_peer(work->peer_b);
  free_for_peer(work->peer_c);
}
