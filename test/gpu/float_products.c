// Tier 3's float products in pieces, on hard data, against plain multiply-adds and exact sums.
#include "float_products.h"

#include "random.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// a and b both have k columns, and are stored by rows. c is a times b's transpose.
struct trial {
  size_t m, n, k;
  float *a, *b;
};

// Every bit of the significand is random, and the magnitude is from 1 to 2.
static float random_float(struct tester *tester) {
  const uint64_t bits = random_bits(&tester->random);
  return (1 + (float)(bits >> 41) * FLT_EPSILON) * (bits & 1 ? -1.0F : 1.0F);
}

static struct trial dense_trial(struct tester *tester, size_t m, size_t n, size_t k) {
  float *all = checked_calloc((m + n) * k, sizeof *all);
  for (size_t i = 0; i < (m + n) * k; i++)
    all[i] = random_float(tester);
  return (struct trial){m, n, k, all, all + m * k};
}

static void scale(float *x, size_t count, int exponent) {
  for (size_t i = 0; i < count; i++)
    x[i] = ldexpf(x[i], exponent);
}

static float *multiply(struct tester *tester, struct trial t, demicl_float_products products) {
  float *c = checked_calloc(t.m * t.n, sizeof *c);
  const size_t c_bytes = t.m * t.n * sizeof *c;
  cl_mem inputs = make_buffer(tester->device, (t.m + t.n) * t.k * sizeof *c, t.a);
  cl_mem output = make_buffer(tester->device, c_bytes, memset(c, 0xff, c_bytes));
  CHECK_BLAS(tester, demicl_set_float_products(tester->call.handle, products));
  CHECK_BLAS(
      tester,
      demicl_gemm(&tester->call, DEMICL_FLOAT, (demicl_scalar){1, 0},
                  (demicl_matrix){inputs, 0, t.m, t.k, .leading = t.k},
                  demicl_transposed((demicl_matrix){inputs, t.m * t.k, t.n, t.k, .leading = t.k}),
                  (demicl_scalar){0, 0}, (demicl_matrix){output, 0, t.m, t.n, .leading = t.n}));
  read_buffer(tester->device, output, c_bytes, c);
  CHECK_CL(clReleaseMemObject(inputs));
  CHECK_CL(clReleaseMemObject(output));
  return c;
}

struct sum {
  long double value, magnitude;
};

static struct sum exact_sum(struct trial t, size_t index) {
  const float *row = t.a + index / t.n * t.k, *column = t.b + index % t.n * t.k;
  struct sum sum = {0};
  for (size_t p = 0; p < t.k; p++) {
    sum.value += (long double)row[p] * column[p];
    sum.magnitude += fabsl((long double)row[p] * column[p]);
  }
  return sum;
}

// Relative to the sum of the terms' magnitudes, in units of 2^-24.
static double error_of(float got, struct sum sum) {
  return isnan(got) ? INFINITY : (double)(fabsl(got - sum.value) / sum.magnitude) * 0x1p24;
}

enum outcome {
  MORE_ACCURATE, // than plain multiply-adds, at its worst
  WITHIN_BOUND,  // the one in docs/gpu.md
  WITHIN_2_ULP,
  EXACT,
  PLAIN // in every bit
};

static void check_errors(struct tester *tester, struct trial t, const float *got,
                         const float *plain, enum outcome outcome) {
  double worst = 0, plain_worst = 0;
  for (size_t i = 0; i < t.m * t.n; i += 1 + (t.m * t.n * t.k >> 28)) {
    const struct sum sum = exact_sum(t, i);
    const long double off = fabsl(got[i] - sum.value);
    worst = fmax(worst, error_of(got[i], sum));
    plain_worst = fmax(plain_worst, error_of(plain[i], sum));
    if (worst > 48 + (double)t.k / 64 || (outcome == EXACT && off != 0) ||
        (outcome == WITHIN_2_ULP && off > ldexpl(2 * FLT_EPSILON, ilogbl(sum.value))))
      fail_case(tester, "element %zu is %a, not %La", i, got[i], sum.value);
  }
  if (outcome == MORE_ACCURATE && worst > plain_worst)
    fail_case(tester, "the error is %g, and that of plain multiply-adds %g", worst, plain_worst);
}

// Frees the trial.
static void expect(struct tester *tester, struct trial t, enum outcome outcome) {
  const size_t bytes = t.m * t.n * sizeof(float);
  float *got = multiply(tester, t, DEMICL_PRODUCTS_PIECES);
  float *again = multiply(tester, t, DEMICL_PRODUCTS_PIECES);
  float *plain = multiply(tester, t, DEMICL_PRODUCTS_PLAIN);
  if (memcmp(got, again, bytes) != 0)
    fail_case(tester, "a second call gave other bits");
  if (outcome != EXACT && (memcmp(got, plain, bytes) == 0) != (outcome == PLAIN))
    fail_case(tester, "it %s plain multiply-adds", outcome == PLAIN ? "did not take" : "took");
  if (outcome != PLAIN)
    check_errors(tester, t, got, plain, outcome);
  free(got);
  free(again);
  free(plain);
  free(t.a);
}

static struct trial small_trial(struct tester *tester) {
  return dense_trial(tester, 131, 197, 203);
}

static void try_dense_data(struct tester *tester) {
  static const size_t shapes[][3] = {{1500, 1400, 256}, {1536, 1408, 3072}, {96, 97, 1000003}};
  for (size_t turn = 0; turn < 2 * COUNT(shapes); turn++) {
    const size_t *sides = shapes[turn / 2];
    begin_case(tester, "%s data, k = %zu", turn % 2 ? "positive" : "signed", sides[2]);
    struct trial t = dense_trial(tester, sides[0], sides[1], sides[2]);
    for (size_t i = 0; turn % 2 && i < (t.m + t.n) * t.k; i++)
      t.a[i] = fabsf(t.a[i]);
    expect(tester, t, MORE_ACCURATE);
  }

  begin_case(tester, "terms that cancel, but for their last bits");
  struct trial t = dense_trial(tester, 131, 197, 400);
  for (size_t i = 0; i < (t.m + t.n) * t.k; i++)
    if (i % t.k >= t.k / 2)
      t.a[i] = i < t.m * t.k ? -t.a[i - t.k / 2] : nextafterf(t.a[i - t.k / 2], 0);
  expect(tester, t, WITHIN_BOUND);
}

static void try_scaled_lines(struct tester *tester) {
  begin_case(tester, "rows and columns of c that differ by 2^100");
  struct trial t = small_trial(tester);
  for (size_t row = 0; row < t.m + t.n; row++)
    scale(t.a + row * t.k, t.k, row % 3 ? 50 : -50);
  expect(tester, t, WITHIN_BOUND);

  begin_case(tester, "steps of k that differ by 2^100");
  t = small_trial(tester);
  for (size_t i = 0; i < (t.m + t.n) * t.k; i++)
    scale(t.a + i, 1, (i % t.k % 2 == 0) == (i < t.m * t.k) ? 50 : -50);
  expect(tester, t, WITHIN_BOUND);
}

// On both sides of each limit. A carried product follows each that is not.
static void try_limits(struct tester *tester) {
  static const struct {
    int a, b;
    bool is_carried;
  } exponents[] = {{-104, 20, false}, {-103, 20, true}, {-52, -52, false}, {-52, -51, true},
                   {127, -20, false}, {126, -20, true}, {60, 59, false},   {59, 59, true},
                   {-140, 30, false}, {0, 0, true}};
  for (size_t turn = 0; turn < 2 * COUNT(exponents); turn++) {
    const size_t i = turn % COUNT(exponents);
    const int of_a = turn == i ? exponents[i].a : exponents[i].b;
    const int of_b = exponents[i].a + exponents[i].b - of_a;
    begin_case(tester, "a near 2^%d and b near 2^%d", of_a, of_b);
    struct trial t = small_trial(tester);
    scale(t.a, t.m * t.k, of_a);
    scale(t.b, t.n * t.k, of_b);
    expect(tester, t, exponents[i].is_carried ? WITHIN_BOUND : PLAIN);
  }

  static const float lone[] = {INFINITY, -INFINITY, NAN, FLT_MAX, FLT_MIN, -FLT_TRUE_MIN};
  for (size_t turn = 0; turn < 4 * COUNT(lone); turn++) {
    struct trial t = small_trial(tester);
    const size_t all = (t.m + t.n) * t.k;
    const size_t places[] = {0, t.m * t.k - 1, all - 1, random_below(&tester->random, all)};
    begin_case(tester, "%a at %zu", lone[turn / 4], places[turn % 4]);
    t.a[places[turn % 4]] = lone[turn / 4];
    expect(tester, t, PLAIN);
  }
}

static void try_single_terms(struct tester *tester) {
  static const int exponents[] = {0, -103, 117};
  for (size_t turn = 0; turn < 4 * COUNT(exponents); turn++) {
    const bool is_identity = turn % 2, is_left = turn / 2 % 2;
    begin_case(tester, "%s on the %s of values near 2^%d", is_identity ? "identity" : "a diagonal",
               is_left ? "left" : "right", exponents[turn / 4]);
    struct trial t = dense_trial(tester, 300, 300, 300);
    float *diagonal = is_left ? t.a : t.b;
    scale(is_left ? t.b : t.a, t.k * t.k, exponents[turn / 4]);
    for (size_t i = 0; i < t.k * t.k; i++)
      diagonal[i] = i % (t.k + 1) ? 0 : is_identity ? 1 : diagonal[i];
    expect(tester, t, is_identity ? EXACT : WITHIN_2_ULP);
  }
}

// The magnitudes of a result's terms add up to 2^23 at most.
static void try_whole_numbers(struct tester *tester) {
  for (int bits = 1; bits < 20; bits++) {
    begin_case(tester, "whole numbers of %d and %d bits", bits, 20 - bits);
    struct trial t = dense_trial(tester, 131, 197, 8);
    for (size_t i = 0; i < (t.m + t.n) * t.k; i++)
      t.a[i] = truncf(ldexpf(t.a[i], (i < t.m * t.k ? bits : 20 - bits) - 1));
    expect(tester, t, EXACT);
  }
}

void check_float_products(struct tester *tester) {
  try_limits(tester);
  try_scaled_lines(tester);
  try_single_terms(tester);
  try_whole_numbers(tester);
  try_dense_data(tester);
}
