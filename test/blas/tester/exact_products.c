// Every value of a narrow type times some hard ones, as either factor. The float result is exact.
#include "operand.h"
#include "random.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { VALUES = 1 << 16 };

static bool is_subnormal(long double x) { return x != 0 && fabsl(x) < FLT_MIN; }

// NVIDIA's tensor cores round toward zero, which shows where a product is too small for a float.
static bool truncates(struct tester *tester) {
  demicl_tier tier;
  CHECK_BLAS(tester, demicl_get_tier(tester->call.handle, &tier));
  return tier >= DEMICL_TIER_MMA;
}

static long double truncated(long double x) {
  return is_subnormal(x) ? truncl(x / FLT_TRUE_MIN) * FLT_TRUE_MIN : x;
}

static bool is_same(float got, long double exact) {
  return isnan(exact) ? isnan(got) : got == (float)exact;
}

static void try_products(struct tester *tester, demicl_layout layout) {
  // As halves and as bfloat16s: zero, subnormals, full significands, the greatest, an infinity.
  static const cl_ushort hard[] = {0x0000, 0x0001, 0x83ff, 0x3c00, 0x3c01, 0xbfff,
                                   0x3f80, 0x7bff, 0x7c00, 0x7f7f, 0xff80};
  const bool by_rows = layout == DEMICL_ROW_MAJOR;
  begin_case(tester, "every value, into a %s-major result", by_rows ? "row" : "column");
  const bool is_truncated = truncates(tester);
  cl_ushort *every = checked_calloc(VALUES, sizeof *every);
  float *results = checked_calloc(VALUES * COUNT(hard), sizeof *results);
  const size_t bytes = VALUES * COUNT(hard) * sizeof *results;
  for (size_t i = 0; i < VALUES; i++)
    every[i] = (cl_ushort)i;
  demicl_matrix a = {make_buffer(tester->device, VALUES * sizeof *every, every), .rows = VALUES,
                     .columns = 1, .leading = 1};
  demicl_matrix b = {make_buffer(tester->device, sizeof hard, hard), .rows = 1,
                     .columns = COUNT(hard), .leading = COUNT(hard)};
  demicl_matrix c = {make_buffer(tester->device, bytes, NULL), .rows = VALUES,
                     .columns = COUNT(hard), .leading = by_rows ? COUNT(hard) : VALUES,
                     .layout = layout};
  CHECK_BLAS(tester,
             demicl_gemm_mixed(&tester->call, tester->type, DEMICL_FLOAT, 1, (demicl_scalar){1, 0},
                               a, 0, b, 0, (demicl_scalar){0, 0}, c, 0));
  read_buffer(tester->device, c.buffer, bytes, results);

  for (size_t j = 0; j < COUNT(hard); j++)
    for (size_t i = 0; i < VALUES; i++) {
      long double x = creall(load_element(tester->type, every, i));
      long double y = creall(load_element(tester->type, hard, j));
      float got = results[by_rows ? i * COUNT(hard) + j : i + j * VALUES];
      if (!is_same(got, is_truncated ? truncated(x * y) : x * y))
        fail_case(tester, "%La times %La gave %a", x, y, got);
    }
  CHECK_CL(clReleaseMemObject(a.buffer));
  CHECK_CL(clReleaseMemObject(b.buffer));
  CHECK_CL(clReleaseMemObject(c.buffer));
  free(every);
  free(results);
}

// One subnormal product, anywhere in a large result and in any block along k, among zeros. Its row
// of a has normal values elsewhere, which meet zeros of b.
static void try_lone_product(struct tester *tester, long double x, long double y) {
  const size_t m = 150, n = 100, k = 1300, size = facts[tester->type].size;
  const size_t row = random_below(&tester->random, m), column = random_below(&tester->random, n);
  const size_t step = random_below(&tester->random, k);
  const demicl_layout layout = (demicl_layout)random_below(&tester->random, 2);
  const bool by_rows = layout == DEMICL_ROW_MAJOR;
  begin_case(tester, "%La times %La at (%zu, %zu), step %zu", x, y, row, column, step);
  void *both = checked_calloc((m + n) * k, size);
  float *results = checked_calloc(m * n, sizeof *results);
  for (size_t p = 0; p < k; p++)
    store_element(tester->type, both, by_rows ? row * k + p : row + p * m, p == step ? x : 1);
  store_element(tester->type, both, m * k + (by_rows ? step * n + column : step + column * k), y);
  cl_mem inputs = make_buffer(tester->device, (m + n) * k * size, both);
  cl_mem output = make_buffer(tester->device, m * n * sizeof *results, NULL);
  CHECK_BLAS(tester, demicl_gemm_mixed(
                         &tester->call, tester->type, DEMICL_FLOAT, 1, (demicl_scalar){1, 0},
                         (demicl_matrix){inputs, 0, m, k, by_rows ? k : m, layout, 0}, 0,
                         (demicl_matrix){inputs, m * k, k, n, by_rows ? n : k, layout, 0}, 0,
                         (demicl_scalar){0, 0}, (demicl_matrix){output, 0, m, n, .leading = n}, 0));
  read_buffer(tester->device, output, m * n * sizeof *results, results);
  for (size_t i = 0; i < m * n; i++)
    if (results[i] != (i == row * n + column ? x * y : 0))
      fail_case(tester, "element %zu is %a", i, results[i]);
  CHECK_CL(clReleaseMemObject(inputs));
  CHECK_CL(clReleaseMemObject(output));
  free(both);
  free(results);
}

void check_exact_products(struct tester *tester) {
  static const long double factors[][2] = {
      {0x1p-133L, 0x1p40L}, {0x1p40L, -0x1.fcp-127L}, {0x1.02p-64L, 0x1.02p-64L}};
  try_products(tester, DEMICL_ROW_MAJOR);
  try_products(tester, DEMICL_COLUMN_MAJOR);
  for (size_t turn = 0; tester->type == DEMICL_BFLOAT16 && turn < 6 * COUNT(factors); turn++)
    try_lone_product(tester, factors[turn / 6][0], factors[turn / 6][1]);
}
