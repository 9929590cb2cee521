// What the checks of check-blas share. A check runs for one type, and exits on failure.
#ifndef DEMICL_TEST_TESTER_H
#define DEMICL_TEST_TESTER_H

#include "elements.h"
#include "opencl.h"

#include <stdint.h>

// SMALL suits a simulator, and LARGE a GPU.
enum size { SMALL, NORMAL, LARGE };

struct tester {
  struct device device;
  demicl_call call;
  demicl_type type;
  enum size size;
  uint64_t random;
  uint64_t digest; // of every output so far
  size_t cases;
  char subject[512]; // the current case, for a failure's message
};

enum { EVERY_TYPE = (1 << TYPE_COUNT) - 1 };

// Each program has its own list.
extern const struct check {
  const char *name, *group;
  void (*run)(struct tester *);
  unsigned types;
} checks[];
extern const size_t check_count;

#define CHECK_BLAS(tester, call) check_blas((tester), (call), #call)

void check_blas(const struct tester *tester, demicl_status status, const char *call);
void begin_case(struct tester *tester, const char *subject, ...)
    __attribute__((format(printf, 2, 3)));
void describe_case(struct tester *tester, const char *more, ...)
    __attribute__((format(printf, 2, 3)));
_Noreturn void fail_case(const struct tester *tester, const char *why, ...)
    __attribute__((format(printf, 2, 3)));

// Any size up to `limit`, though most are a multiple of some tile's side, or one off.
size_t random_side(struct tester *tester, size_t limit);
// The parts are integers from -range to range, or for a range of 0, reals from -1 to 1.
number random_element(struct tester *tester, int range);

// On seeded shapes, against an oracle.
void check_nrm2(struct tester *tester);
void check_dot(struct tester *tester);
void check_gemv(struct tester *tester);
void check_ger(struct tester *tester);
void check_gemm(struct tester *tester);
void check_gemm_strided(struct tester *tester);
void check_gemm_batched(struct tester *tester);
void check_gemm_few(struct tester *tester);
void check_gemm_mixed(struct tester *tester);
void check_convert(struct tester *tester);
void check_ramp(struct tester *tester);
void check_vectors(struct tester *tester);
void check_rot(struct tester *tester);
void check_reduce(struct tester *tester);
void check_mv(struct tester *tester);
void check_trmv(struct tester *tester);
void check_trsv(struct tester *tester);
void check_syr(struct tester *tester);
void check_symm(struct tester *tester);
void check_syrk(struct tester *tester);
void check_trmm(struct tester *tester);
void check_trsm(struct tester *tester);
void check_omatcopy(struct tester *tester);
void check_convolution(struct tester *tester);

void check_nrm2_extremes(struct tester *tester);
void check_known_answers(struct tester *tester);
void check_exact_products(struct tester *tester);
void check_lenient(struct tester *tester);
void check_givens(struct tester *tester);
void check_long_sums(struct tester *tester);
void check_huge(struct tester *tester);

void check_events(struct tester *tester);
void check_threads(struct tester *tester);
void check_release(struct tester *tester);
void check_sub_device(struct tester *tester);

#endif
