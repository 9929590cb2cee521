// Checks that float functions are correctly rounded: on all 2^32 inputs, or on 2^30 seeded pairs.
//
//   sweep-math PART PARTS [FUNCTION...]
//
// It takes one block of inputs in every PARTS. The C library's double function settles all but the
// results within 2^-44 of a midpoint, which go to MPFR. It lists those within 2^-49 as hard cases.
// Where the function is smooth or periodic, a few of its values serve a whole run of neighbouring
// floats.
#include "random.h"
#include "tester.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The last block wraps around.
enum { BLOCK = 64 * BATCH, RUN = 128 };

static float xs[BLOCK], unused[BLOCK], results[BLOCK];
static union {
  float real;
  int whole;
} ys[BLOCK];

static float from_bits(uint32_t bits) {
  float x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static uint32_t bits_of(float x) {
  uint32_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

// The pairs have results that are neither trivial nor out of range.
static void fill(const struct function *function, uint64_t first) {
  if (function->arguments == X) {
    for (uint32_t i = 0; i < BLOCK; i++)
      xs[i] = from_bits((uint32_t)first + i);
    return;
  }
  bool is_power = strncmp(function->name, "pow", 3) == 0;
  uint64_t seed = first;
  for (size_t i = 0; i < BLOCK; i++) {
    uint64_t bits = random_bits(&seed);
    xs[i] =
        from_bits(bits >> 63 ? 0x3e000000 + (bits & 0x3ffffff) : 1 + (uint32_t)bits % 0x7f7fffff);
    double y = is_power ? 150 * random_real(&seed) / (fabsf(log2f(xs[i])) + 0x1p-10)
                        : random_real(&seed) * (1 << (bits >> 32 & 7));
    if (function->arguments == XN)
      ys[i].whole = (int)y;
    else
      ys[i].real = (float)(is_power ? y : y * xs[i]);
  }
}

static bool is_near_midpoint(double value, double share) {
  return (float)(value * (1 - share)) != (float)(value * (1 + share)) && !isnan(value);
}

// 0 if all within the margin of the value rounds to the result.
static uint32_t differences_from(float result, double value, double margin) {
  return (bits_of((float)(value - margin)) ^ bits_of(result)) |
         (bits_of((float)(value + margin)) ^ bits_of(result));
}

// Whether a run's results are clearly right by the parabola through three of the filter's values,
// which a fourth must confirm.
static bool is_smooth_and_right(double (*filter)(double), const float *x, const float *result) {
  enum { PROBE = 27, MIDDLE = RUN / 2, LAST = RUN - 1 };
  double first = filter(x[0]), probe = filter(x[PROBE]), middle = filter(x[MIDDLE]),
         last = filter(x[LAST]);
  uint32_t differences = 0;
  float extreme = (float)first;
  if (extreme == 0 || !isfinite(extreme)) {
    if (isnan(extreme))
      for (int i = 0; i < RUN; i++)
        differences |= !isnan(result[i]);
    else
      for (int i = 0; i < RUN; i++)
        differences |= bits_of(result[i]) ^ bits_of(extreme);
    return !differences && is_same((float)probe, extreme) && is_same((float)middle, extreme) &&
           is_same((float)last, extreme);
  }
  double slope = (middle - first) / MIDDLE,
         bend = ((last - middle) / (LAST - MIDDLE) - slope) / LAST;
  double margin = 0x1p-44 * fmax(fabs(first), fabs(last));
  if (!(fabs(first + PROBE * (slope + (PROBE - MIDDLE) * bend) - probe) < margin / 16))
    return false;
  for (int i = 0; i < RUN; i++)
    differences |= differences_from(result[i], first + i * (slope + (i - MIDDLE) * bend), margin);
  return !differences;
}

// The same for a sine, cosine or tangent, by the sum of the run's first angle and so many steps.
static bool is_periodic_and_right(double (*filter)(double), const float *x, const float *result) {
  static double step, step_sines[RUN], step_cosines[RUN];
  if ((filter != sin && filter != cos && filter != tan) || !isfinite(x[0]) || fabsf(x[0]) < 1)
    return false;
  if (step != x[1] - x[0]) {
    step = x[1] - x[0];
    for (int i = 0; i < RUN; i++) {
      step_sines[i] = sin(i * step);
      step_cosines[i] = cos(i * step);
    }
  }
  double angle = x[0], first_sine = sin(angle), first_cosine = cos(angle);
  uint32_t differences = 0;
  for (int i = 0; i < RUN; i++) {
    double sine = first_sine * step_cosines[i] + first_cosine * step_sines[i],
           cosine = first_cosine * step_cosines[i] - first_sine * step_sines[i];
    double inverse = filter == tan ? 1 / cosine : 1;
    double value = (filter == cos ? cosine : sine) * inverse;
    double margin = 0x1p-44 * (1 + fabs(value)) * fabs(inverse);
    differences |= differences_from(result[i], value, margin);
  }
  return !differences;
}

static void judge(const struct function *function, size_t i, uint64_t *errors) {
  struct point point = {xs[i], 0, 0};
  if (function->arguments != X)
    point.y = function->arguments == XN ? (double)ys[i].whole : ys[i].real;
  double value = function->arguments == X ? function->filter.unary(point.x)
                                          : function->filter.binary(point.x, point.y);
  bool is_exact = !function->double_ulps;
  if (is_same(results[i], (float)value) && (is_exact || !is_near_midpoint(value, 0x1p-44)))
    return;
  mpfr_srcptr exact = exact_value(function, point, false);
  float right = mpfr_get_flt(exact, MPFR_RNDN);
  if (!is_same(results[i], right) && (*errors)++ < 4)
    printf("wrong: %s(%a, %a) is %a, and not %a\n", function->name, point.x, point.y, results[i],
           right);
  if (mpfr_min_prec(exact) > 25 && is_near_midpoint(mpfr_get_d(exact, MPFR_RNDN), 0x1p-49))
    printf("float %s %a %a\n", function->name, point.x, point.y);
}

static size_t sweep(const struct function *function, size_t index, uint64_t part, uint64_t parts) {
  uint64_t total = 1UL << (function->arguments == X ? 32 : 30), errors = 0, cases = 0;
  for (uint64_t first = part * BLOCK; first < total; first += parts * BLOCK) {
    fill(function, first);
    evaluate(index, (struct arrays){xs, ys, unused, results, BLOCK});
    for (size_t run = 0; run < BLOCK && first + run < total; run += RUN, cases += RUN)
      if (function->arguments != X ||
          !(is_periodic_and_right(function->filter.unary, xs + run, results + run) ||
            is_smooth_and_right(function->filter.unary, xs + run, results + run)))
        for (size_t i = run; i < run + RUN; i++)
          judge(function, i, &errors);
  }
  printf("%s: %lu errors in %lu cases\n", function->name, errors, cases);
  fflush(stdout);
  return errors;
}

int main(int argc, char **argv) {
  uint64_t part = argc > 2 ? strtoul(argv[1], NULL, 10) : 0,
           parts = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
  if (part >= parts)
    die("give a part, from 0, and the number of parts");
  const struct function **chosen = checked_calloc(function_count + (size_t)argc, sizeof *chosen);
  size_t total = 0, errors = 0;
  for (int i = 3; i < argc; i++) {
    chosen[total] = find_function(argv[i]);
    if (!chosen[total++]->filter.unary)
      die("%s has no sweep", argv[i]);
  }
  for (size_t i = 0; argc == 3 && i < function_count; i++)
    if (functions[i].filter.unary && (functions[i].arguments == X || functions[i].double_ulps))
      chosen[total++] = &functions[i];
  build_functions(chosen, total, (struct form){false, 1, "", ""});
  for (size_t i = 0; i < total; i++)
    errors += sweep(chosen[i], i, part, parts);
  printf("%zu functions: %zu errors\n", total, errors);
  free(chosen);
  return errors ? EXIT_FAILURE : EXIT_SUCCESS;
}
