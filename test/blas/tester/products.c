// dot, gemv, ger and the forms of gemm, on seeded shapes.
#include "oracle.h"
#include "random.h"

#include <stdlib.h>

// `count` products of an m by k matrix and a k by n one.
struct shape {
  size_t m, n, k, count;
};

// What one size of test tries: random shapes within limits, then some that are hard to hit.
struct plan {
  unsigned rounds;
  struct shape largest;
  size_t most_elements, most_work;
  struct shape fixed[8];
};

// Successive rounds take every mix of layouts, first with integers and then with reals.
static demicl_layout layout_in(unsigned round, unsigned operand) {
  return round >> operand & 1 ? DEMICL_ROW_MAJOR : DEMICL_COLUMN_MAJOR;
}

static bool integers_in(unsigned round) { return (round + round / 8 + round / 2) % 2 == 0; }

static size_t side_within(struct tester *tester, size_t limit) {
  return limit == 1 ? 1 : random_side(tester, limit);
}

static struct shape random_shape(struct tester *tester, const struct plan *plan) {
  for (;;) {
    struct shape s;
    s.m = side_within(tester, plan->largest.m);
    s.n = side_within(tester, plan->largest.n);
    s.k = side_within(tester, plan->largest.k);
    s.count = side_within(tester, plan->largest.count);
    size_t count = s.count ? s.count : 1;
    if (count * (s.m * s.k + s.k * s.n + s.m * s.n) <= plan->most_elements &&
        count * s.m * s.n * s.k <= plan->most_work)
      return s;
  }
}

static void follow(struct tester *tester, const struct plan plans[],
                   void (*try_shape)(struct tester *, struct shape, unsigned round)) {
  const struct plan *plan = &plans[tester->size];
  for (unsigned round = 0; round < plan->rounds; round++)
    try_shape(tester, random_shape(tester, plan), round);
  for (size_t i = 0; i < COUNT(plan->fixed) && plan->fixed[i].count; i++) {
    // Both layouts of the first matrix, and of gemm's output.
    unsigned round = (unsigned)random_below(&tester->random, 16);
    try_shape(tester, plan->fixed[i], round);
    try_shape(tester, plan->fixed[i], round ^ 5);
  }
}

// alpha = 0 skips the work, so it should be rare, and rarer in the few large cases.
static demicl_batch_item random_factors(struct tester *tester, struct shape s, unsigned round) {
  demicl_batch_item item = {0};
  for (int tries = s.m * s.n * s.k > 100000 ? 9 : 2; tries && item.alpha.real == 0; tries--)
    item.alpha = random_factor(tester, integers_in(round));
  item.beta = random_factor(tester, integers_in(round));
  return item;
}

static struct product product_of(demicl_batch_item *items, size_t count, unsigned round) {
  return (struct product){.count = count, .items = items, .integers = integers_in(round)};
}

static void try_dot(struct tester *tester, struct shape s, unsigned round) {
  begin_case(tester, "dot of %zu", s.k);
  demicl_batch_item item = {.alpha = {1, 0}};
  struct product p = product_of(&item, 1, round);
  p.a = seen_transposed(random_vector(tester, tester->type, INPUT, s.k));
  p.b = random_vector(tester, tester->type, INPUT, s.k);
  p.c = random_scalar(tester, tester->type);
  prepare_product(tester, &p);
  CHECK_BLAS(tester, demicl_dot(&tester->call, tester->type, p.a.vector, p.b.vector, p.c.buffer,
                                p.c.first));
  verify_product(tester, &p);
}

static void try_gemv(struct tester *tester, struct shape s, unsigned round) {
  begin_case(tester, "gemv of %zu x %zu", s.m, s.k);
  demicl_batch_item item = random_factors(tester, s, round);
  // As in reference BLAS, a matrix with no columns leaves y alone.
  struct product p = product_of(&item, s.k ? 1 : 0, round);
  p.a = random_matrices(tester, INPUT, 1, s.m, s.k, layout_in(round, 0));
  p.b = random_vector(tester, tester->type, INPUT, s.k);
  p.c = random_vector(tester, tester->type, OUTPUT, s.m);
  prepare_product(tester, &p);
  CHECK_BLAS(tester, demicl_gemv(&tester->call, tester->type, item.alpha, p.a.matrix, p.b.vector,
                                 item.beta, p.c.vector));
  verify_product(tester, &p);
}

static void try_ger(struct tester *tester, struct shape s, unsigned round) {
  begin_case(tester, "ger of %zu x %zu", s.m, s.n);
  demicl_batch_item item = random_factors(tester, s, round);
  item.beta = (demicl_scalar){1, 0};
  struct product p = product_of(&item, 1, round);
  p.a = random_vector(tester, tester->type, INPUT, s.m);
  p.b = seen_transposed(random_vector(tester, tester->type, INPUT, s.n));
  p.c = random_matrices(tester, OUTPUT, 1, s.m, s.n, layout_in(round, 0));
  prepare_product(tester, &p);
  CHECK_BLAS(tester, demicl_ger(&tester->call, tester->type, item.alpha, p.a.vector, p.b.vector,
                                p.c.matrix));
  verify_product(tester, &p);
}

static struct product matrix_product(struct tester *tester, const char *routine, struct shape s,
                                     unsigned round, demicl_type c_type) {
  begin_case(tester, "%s of %zu x %zu x %zu, count %zu", routine, s.m, s.n, s.k, s.count);
  struct product p = product_of(checked_calloc(s.count, sizeof *p.items), s.count, round);
  p.a = random_matrices(tester, INPUT, s.count, s.m, s.k, layout_in(round, 0));
  p.b = random_matrices(tester, INPUT, s.count, s.k, s.n, layout_in(round, 1));
  const demicl_type type = tester->type;
  tester->type = c_type;
  p.c = random_matrices(tester, OUTPUT, s.count, s.m, s.n, layout_in(round, 2));
  tester->type = type;
  return p;
}

static void try_gemm(struct tester *tester, struct shape s, unsigned round) {
  struct product p = matrix_product(tester, "gemm", s, round, tester->type);
  *p.items = random_factors(tester, s, round);
  prepare_product(tester, &p);
  CHECK_BLAS(tester, demicl_gemm(&tester->call, tester->type, p.items->alpha, p.a.matrix,
                                 p.b.matrix, p.items->beta, p.c.matrix));
  verify_product(tester, &p);
  free(p.items);
}

static void try_strides(struct tester *tester, struct shape s, unsigned round, bool is_mixed) {
  struct product p = matrix_product(tester, is_mixed ? "gemm_mixed" : "gemm_strided", s, round,
                                    is_mixed ? DEMICL_FLOAT : tester->type);
  demicl_batch_item item = random_factors(tester, s, round);
  size_t a_stride = random_below(&tester->random, 4) ? p.a.member_step : 0;
  size_t b_stride = random_below(&tester->random, 4) ? p.b.member_step : 0;
  size_t c_stride = p.c.member_step;
  describe_case(tester, ", strides %zu %zu %zu", a_stride, b_stride, c_stride);
  for (size_t i = 0; i < s.count; i++)
    p.items[i] =
        (demicl_batch_item){item.alpha, item.beta, i * a_stride, i * b_stride, i * c_stride};
  prepare_product(tester, &p);
  CHECK_BLAS(tester, is_mixed
                         ? demicl_gemm_mixed(&tester->call, tester->type, DEMICL_FLOAT, s.count,
                                             item.alpha, p.a.matrix, a_stride, p.b.matrix, b_stride,
                                             item.beta, p.c.matrix, c_stride)
                         : demicl_gemm_strided(&tester->call, tester->type, s.count, item.alpha,
                                               p.a.matrix, a_stride, p.b.matrix, b_stride,
                                               item.beta, p.c.matrix, c_stride));
  verify_product(tester, &p);
  free(p.items);
}

static void try_gemm_strided(struct tester *tester, struct shape s, unsigned round) {
  try_strides(tester, s, round, false);
}
static void try_gemm_mixed(struct tester *tester, struct shape s, unsigned round) {
  try_strides(tester, s, round, true);
}

static void try_gemm_batched(struct tester *tester, struct shape s, unsigned round) {
  struct product p = matrix_product(tester, "gemm_batched", s, round, tester->type);
  for (size_t i = 0; i < s.count; i++) {
    p.items[i] = random_factors(tester, s, round);
    p.items[i].a_offset = random_below(&tester->random, s.count) * p.a.member_step;
    p.items[i].b_offset = random_below(&tester->random, s.count) * p.b.member_step;
    // The outputs come in a shuffled order.
    size_t other = random_below(&tester->random, i + 1);
    p.items[i].c_offset = p.items[other].c_offset;
    p.items[other].c_offset = i * p.c.member_step;
  }
  prepare_product(tester, &p);

  // The library must have copied the list by the time that it returns.
  demicl_batch_item *lent = checked_calloc(s.count, sizeof *lent);
  for (size_t i = 0; i < s.count; i++)
    lent[i] = p.items[i];
  CHECK_BLAS(tester, demicl_gemm_batched(&tester->call, tester->type, s.count, lent, p.a.matrix,
                                         p.b.matrix, p.c.matrix));
  for (size_t i = 0; i < s.count; i++)
    lent[i] = (demicl_batch_item){0};
  verify_product(tester, &p);
  free(lent);
  free(p.items);
}

void check_dot(struct tester *tester) {
  static const struct plan plans[] = {
      [SMALL] = {6, {1, 1, 300, 1}, 1000, 1000, {{1, 1, 17001, 1}}},
      [NORMAL] = {80, {1, 1, 140000, 1}, 1 << 19, 1 << 19, {{1, 1, 400001, 1}}},
      [LARGE] = {200, {1, 1, 1 << 21, 1}, 1 << 23, 1 << 23, {{1, 1, 9000001, 1}}},
  };
  follow(tester, plans, try_dot);
}

void check_gemv(struct tester *tester) {
  static const struct plan plans[] = {
      [SMALL] = {6, {70, 1, 70, 1}, 1500, 1500, {{37, 1, 41, 1}, {3, 1, 2100, 1}}},
      [NORMAL] = {96,
                  {5000, 1, 5000, 1},
                  1 << 17,
                  1 << 17,
                  {{1031, 1, 1033, 1}, {3, 1, 140001, 1}, {70001, 1, 5, 1}}},
      [LARGE] = {320,
                 {1 << 18, 1, 1 << 18, 1},
                 1 << 22,
                 1 << 22,
                 {{4099, 1, 4101, 1}, {5, 1, 1100001, 1}, {1100001, 1, 5, 1}}},
  };
  follow(tester, plans, try_gemv);
}

void check_ger(struct tester *tester) {
  static const struct plan plans[] = {
      [SMALL] = {6, {70, 70, 1, 1}, 1500, 1500, {{37, 41, 1, 1}}},
      [NORMAL] = {64, {5000, 5000, 1, 1}, 1 << 16, 1 << 16, {{521, 531, 1, 1}, {3, 70001, 1, 1}}},
      [LARGE] = {200,
                 {1 << 18, 1 << 18, 1, 1},
                 1 << 21,
                 1 << 21,
                 {{3001, 3003, 1, 1}, {3, 1100001, 1, 1}}},
  };
  follow(tester, plans, try_ger);
}

static const struct plan gemm_plans[] = {
    [SMALL] = {8, {40, 40, 40, 1}, 1500, 3000, {{35, 17, 19, 1}}},
    [NORMAL] = {160,
                {600, 600, 1100, 1},
                1 << 17,
                1 << 23,
                {{2113, 67, 35, 1},
                 {67, 2113, 35, 1},
                 {515, 261, 1031, 1},
                 {17, 19, 20001, 1},
                 {4201, 5, 521, 1},
                 {19, 5601, 390, 1},
                 {645, 531, 37, 1}}},
    [LARGE] = {640,
               {4200, 4200, 4200, 1},
               1 << 21,
               1 << 29,
               {{2113, 2115, 517, 1},
                {4201, 2049, 35, 1},
                {1024, 1024, 1024, 1},
                {2048, 2048, 256, 1},
                {33, 31, 140001, 1},
                {70001, 33, 65, 1},
                {1100, 5601, 390, 1}}},
};

static const struct plan batch_plans[] = {
    [SMALL] = {4, {20, 20, 20, 4}, 1000, 2000, {{9, 7, 5, 3}}},
    [NORMAL] = {48,
                {150, 150, 600, 70},
                1 << 16,
                1 << 21,
                {{32, 32, 32, 50}, {2, 3, 2, 5001}, {131, 133, 531, 3}}},
    [LARGE] = {200,
               {600, 600, 600, 1100},
               1 << 20,
               1 << 26,
               {{32, 32, 32, 1000}, {2, 3, 2, 70001}, {515, 517, 531, 5}}},
};

void check_gemm_mixed(struct tester *tester) {
  follow(tester, gemm_plans, try_gemm_mixed);
  follow(tester, batch_plans, try_gemm_mixed);
}
void check_gemm(struct tester *tester) { follow(tester, gemm_plans, try_gemm); }
void check_gemm_strided(struct tester *tester) { follow(tester, batch_plans, try_gemm_strided); }
void check_gemm_batched(struct tester *tester) { follow(tester, batch_plans, try_gemm_batched); }

// A large matrix times up to four rows or columns, and batches that are too deep for gemm's sums.
void check_gemm_few(struct tester *tester) {
  const unsigned rounds = tester->size == LARGE ? 64 : 8;
  for (unsigned round = 0; round < rounds; round++) {
    static const size_t sides[][2] = {{701, 757}, {4133, 131}, {31, 17001}};
    const size_t *side = sides[round % COUNT(sides)];
    const size_t few = tester->size == LARGE ? 1 + round / 16 : 3;
    const bool is_tall = random_below(&tester->random, 2);
    const struct shape s = {is_tall ? side[0] : few, is_tall ? few : side[0], side[1],
                            round % 5 == 1 ? 2 : 1};
    try_strides(tester, s, round, is_narrow(tester->type) && round / 8 % 2);
  }
  if (tester->size == LARGE) {
    const struct shape deep = {2, 3, (1 << 20) + 1, 2};
    try_gemm_strided(tester, deep, 1);
    try_gemm_batched(tester, deep, 2);
  }
}
