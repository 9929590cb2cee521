// Millions of equal terms, whose sum would drift, and then stall, if they were added one by one.
#include "operand.h"

#include <math.h>

enum { LENGTH = 1 << 24 };

static void expect_sums(struct tester *tester, struct operand *sums, long double right) {
  download(tester, sums);
  for (size_t i = 0; i < sums->rows; i++)
    expect_result(tester, sums, 0, i, 0, right, right * 0x1p-15L);
  finish_operand(tester, sums);
}

static struct operand new_sums(struct tester *tester, const char *routine, size_t count) {
  begin_case(tester, "%s", routine);
  struct operand sums = placed_vector(tester->type, OUTPUT, 0, count, 1);
  upload(tester, &sums);
  return sums;
}

void check_long_sums(struct tester *tester) {
  const demicl_call *call = &tester->call;
  const demicl_type type = tester->type;
  const demicl_scalar one = {1, 0}, zero = {0, 0};
  const long double term = creall(rounded(type, 0.0013L)), square = term * term;
  demicl_vector all = {make_buffer(tester->device, (size_t)2 * LENGTH * facts[type].size, NULL), 0,
                       (size_t)2 * LENGTH, 1, 0};
  CHECK_BLAS(tester, demicl_ramp(call, type, scalar_of(term), zero, all));

  struct operand sums = new_sums(tester, "asum", 1);
  CHECK_BLAS(tester, demicl_reduce(call, type, DEMICL_ASUM, all, sums.buffer, 0));
  expect_sums(tester, &sums, 2 * term * LENGTH);
  sums = new_sums(tester, "dot", 1);
  CHECK_BLAS(tester, demicl_dot(call, type, all, all, sums.buffer, 0));
  expect_sums(tester, &sums, 2 * square * LENGTH);

  all.length = LENGTH;
  for (int by_rows = 0; by_rows <= 1; by_rows++) {
    demicl_matrix a = {all.buffer,
                       0,
                       2,
                       LENGTH,
                       by_rows ? LENGTH : 2,
                       by_rows ? DEMICL_ROW_MAJOR : DEMICL_COLUMN_MAJOR,
                       0};
    sums = new_sums(tester, by_rows ? "gemv by rows" : "gemv by columns", 2);
    CHECK_BLAS(tester, demicl_gemv(call, type, one, a, all, zero, sums.vector));
    expect_sums(tester, &sums, square * LENGTH);
    sums = new_sums(tester, "gemm", 4);
    demicl_matrix c = {sums.buffer, 0, 2, 2, 2, a.layout, 0};
    CHECK_BLAS(tester, demicl_gemm(call, type, one, a, demicl_transposed(a), zero, c));
    expect_sums(tester, &sums, square * LENGTH);
    sums = new_sums(tester, "gemm_strided", 8);
    c.buffer = sums.buffer;
    CHECK_BLAS(tester,
               demicl_gemm_strided(call, type, 2, one, a, 0, demicl_transposed(a), 0, zero, c, 4));
    expect_sums(tester, &sums, square * LENGTH);
    sums = new_sums(tester, "gemm_batched", 4);
    c.buffer = sums.buffer;
    CHECK_BLAS(tester, demicl_gemm_batched(call, type, 1, &(demicl_batch_item){.alpha = one}, a,
                                           demicl_transposed(a), c));
    expect_sums(tester, &sums, square * LENGTH);
    if (is_narrow(type)) {
      begin_case(tester, "gemm_mixed");
      sums = placed_vector(DEMICL_FLOAT, OUTPUT, 0, 4, 1);
      upload(tester, &sums);
      c.buffer = sums.buffer;
      CHECK_BLAS(tester, demicl_gemm_mixed(call, type, DEMICL_FLOAT, 1, one, a, 0,
                                           demicl_transposed(a), 0, zero, c, 0));
      expect_sums(tester, &sums, square * LENGTH);
    }
  }
  CHECK_CL(clReleaseMemObject(all.buffer));
}
