// One piece of work, which both libraries do on the same random data.
#ifndef DEMICL_BENCH_PROBLEM_H
#define DEMICL_BENCH_PROBLEM_H

#include "opencl.h"

#include <demicl/blas.h>

enum routine { GEMM, GEMV, DOT, NRM2 };
enum { A, B, C, OPERANDS };

// Every routine is a product of column-major matrices: c (m x n) = a (m x k) times b (k x n).
// For nrm2, b is a, and c is the root.
struct problem {
  enum routine routine;
  demicl_type type, c_type;
  bool transposes_a, transposes_b;
  bool is_positive; // the data lie in [0, 1), and not in [-1, 1)
  size_t m, n, k, count;
  size_t bytes[OPERANDS];
};

static inline size_t size_of(demicl_type type) {
  return type == DEMICL_DOUBLE ? 8 : type == DEMICL_FLOAT ? 4 : 2;
}
static inline size_t a_leading(const struct problem *p) { return p->transposes_a ? p->k : p->m; }
static inline size_t b_leading(const struct problem *p) { return p->transposes_b ? p->n : p->k; }

// cuBLAS keeps one buffer for each operand, of these sizes, through all problems.
void start_cublas(const size_t bytes[OPERANDS]);
void write_for_cublas(int operand, size_t bytes, const void *data);
void run_cublas(void *problem, int repeats);
void read_cublas_result(size_t bytes, void *result);

struct verdict {
  bool is_right;
  // The worst of the samples, relative to the sum of their terms' magnitudes.
  double our_error, their_error;
};

// Samples of our result against a product in long double, and all of it against cuBLAS's.
struct verdict verify(const struct problem *problem, void *const ours[OPERANDS],
                      const void *theirs);

#endif
