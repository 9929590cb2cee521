// Checks that double functions are correctly rounded, on more seeded inputs than MPFR could take.
//
//   sample-doubles COUNT [FUNCTION...]
//
// The C library's long double function settles all but the results within 2^-61 of a midpoint,
// and those that it disagrees with. They go to MPFR.
#include "random.h"
#include "tester.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 64 * BATCH };

static double xs[BLOCK], unused[BLOCK], results[BLOCK];
static union {
  double reals[BLOCK];
  int wholes[BLOCK];
} ys;

// Of x + shift half turns. The reduction is exact.
static long double sine_of_half_turns(double x, double shift) {
  double whole = rint(x), rest = x - whole;
  long double sine = sinl(M_PIl * (shift ? shift - fabsl(rest) : rest));
  return rint(whole / 2) == whole / 2 ? sine : -sine;
}

static long double sine_pi(long double x) { return sine_of_half_turns((double)x, 0); }
static long double cosine_pi(long double x) { return sine_of_half_turns((double)x, 0.5); }
static long double tangent_pi(long double x) { return sine_pi(x) / cosine_pi(x); }
static long double asin_over_pi(long double x) { return asinl(x) / M_PIl; }
static long double acos_over_pi(long double x) { return acosl(x) / M_PIl; }
static long double atan_over_pi(long double x) { return atanl(x) / M_PIl; }
static long double atan2_over_pi(long double y, long double x) { return atan2l(y, x) / M_PIl; }
static long double inverse_root(long double x) { return 1 / sqrtl(x); }

static long double nth_root(long double x, long double n) {
  long double root = powl(x, 1 / n);
  return root + root * (x / powl(root, n) - 1) / n;
}

static const struct filter {
  const char *name;
  long double (*unary)(long double);
  long double (*binary)(long double, long double);
} filters[] = {
    {"exp", expl, NULL},
    {"exp2", exp2l, NULL},
    {"exp10", exp10l, NULL},
    {"expm1", expm1l, NULL},
    {"sinh", sinhl, NULL},
    {"cosh", coshl, NULL},
    {"tanh", tanhl, NULL},
    {"log", logl, NULL},
    {"log2", log2l, NULL},
    {"log10", log10l, NULL},
    {"log1p", log1pl, NULL},
    {"asinh", asinhl, NULL},
    {"acosh", acoshl, NULL},
    {"atanh", atanhl, NULL},
    {"sin", sinl, NULL},
    {"cos", cosl, NULL},
    {"tan", tanl, NULL},
    {"sinpi", sine_pi, NULL},
    {"cospi", cosine_pi, NULL},
    {"tanpi", tangent_pi, NULL},
    {"asin", asinl, NULL},
    {"acos", acosl, NULL},
    {"atan", atanl, NULL},
    {"asinpi", asin_over_pi, NULL},
    {"acospi", acos_over_pi, NULL},
    {"atanpi", atan_over_pi, NULL},
    {"cbrt", cbrtl, NULL},
    {"rsqrt", inverse_root, NULL},
    {"atan2", NULL, atan2l},
    {"atan2pi", NULL, atan2_over_pi},
    {"hypot", NULL, hypotl},
    {"pow", NULL, powl},
    {"powr", NULL, powl},
    {"pown", NULL, powl},
    {"rootn", NULL, nth_root},
};

static const struct filter *find_filter(const char *name) {
  for (size_t i = 0; i < COUNT(filters); i++)
    if (strcmp(filters[i].name, name) == 0)
      return &filters[i];
  die("%s has no filter", name);
}

// Half are uniform where x is of most interest. The others are up to 2^31 times nearer to the
// point of that range that is nearest to 0, or beyond a range without an end, further away.
static double seeded_number(const struct function *function, uint64_t *seed) {
  double low = function->low, high = function->high,
         x = low + (high - low) * (random_real(seed) + 1) / 2;
  uint64_t bits = random_bits(seed);
  double origin = fmax(low, 0), scale = (double)(1UL << (bits >> 8 & 31));
  bool has_end = high == 1 || high > 100;
  return bits & 1 ? x : origin + (x - origin) * (bits & 6 || has_end ? 1 / scale : scale);
}

// A power has a positive base, and is anywhere in the range.
static void fill(const struct function *function, uint64_t *seed) {
  bool is_power = strncmp(function->name, "pow", 3) == 0;
  for (size_t i = 0; i < BLOCK; i++) {
    xs[i] = seeded_number(function, seed);
    if (function->arguments == X)
      continue;
    xs[i] = is_power || function->arguments == XN ? fabs(xs[i]) : xs[i];
    double y = is_power ? 1000 * random_real(seed) / (fabs(log2(xs[i])) + 0x1p-10)
                        : seeded_number(function, seed);
    if (function->arguments == XN)
      ys.wholes[i] = is_power ? (int)y : 2 + (int)random_below(seed, 30);
    else
      ys.reals[i] = y;
  }
}

static void judge(const struct function *function, const struct filter *filter, size_t i,
                  size_t *errors) {
  struct point point = {xs[i], function->arguments == XN ? ys.wholes[i] : ys.reals[i], 0};
  long double value = filter->unary ? filter->unary(point.x) : filter->binary(point.x, point.y);
  if (is_same(results[i], (double)(value * (1 - 0x1p-61L))) &&
      is_same(results[i], (double)(value * (1 + 0x1p-61L))))
    return;
  double right = mpfr_get_d(exact_value(function, point, true), MPFR_RNDN);
  if (!is_same(results[i], right) && (*errors)++ < 4)
    printf("wrong: %s(%a, %a) is %a, and not %a\n", function->name, point.x, point.y, results[i],
           right);
}

static size_t sample(const struct filter *filter, size_t count) {
  const struct function *function = find_function(filter->name);
  build_functions(&function, 1, (struct form){true, 1, "", ""});
  size_t errors = 0, cases = 0;
  for (uint64_t seed = 1; cases < count; cases += BLOCK) {
    fill(function, &seed);
    evaluate(0, (struct arrays){xs, &ys, unused, results, BLOCK});
    for (size_t i = 0; i < BLOCK; i++)
      judge(function, filter, i, &errors);
  }
  printf("%s: %zu errors in %zu cases\n", function->name, errors, cases);
  fflush(stdout);
  return errors;
}

int main(int argc, char **argv) {
  size_t count = argc > 1 ? strtoul(argv[1], NULL, 10) : 0, errors = 0;
  if (!count)
    die("give the number of inputs for each function");
  size_t total = argc > 2 ? (size_t)argc - 2 : COUNT(filters);
  for (size_t i = 0; i < total; i++)
    errors += sample(argc > 2 ? find_filter(argv[i + 2]) : &filters[i], count);
  printf("%zu functions: %zu errors\n", total, errors);
  return errors ? EXIT_FAILURE : EXIT_SUCCESS;
}
