#include "problem.h"
#include "random.h"

#include <math.h>
#include <stdio.h>

static double half_value(unsigned bits) {
  unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
  double size = exponent == 31 ? NAN
                : exponent     ? (double)((uint64_t)(1024 + fraction) << (exponent - 1))
                               : fraction;
  return size * (bits >> 15 ? -0x1p-24 : 0x1p-24);
}

static double element(demicl_type type, const void *data, size_t i) {
  if (type == DEMICL_HALF)
    return half_value(((const uint16_t *)data)[i]);
  if (type == DEMICL_BFLOAT16)
    return (union {
             uint32_t bits;
             float value;
           }){(uint32_t)((const uint16_t *)data)[i] << 16}
        .value;
  return type == DEMICL_FLOAT ? ((const float *)data)[i] : ((const double *)data)[i];
}

struct sum {
  double value, magnitude;
};

static struct sum exact_element(const struct problem *p, void *const host[OPERANDS], size_t index) {
  size_t row = index % p->m, column = index / p->m % p->n, member = index / p->m / p->n;
  size_t a = member * p->m * p->k + row * (p->transposes_a ? p->k : 1);
  size_t b = member * p->k * p->n + column * (p->transposes_b ? 1 : p->k);
  const void *right = host[p->routine == NRM2 ? A : B];
  long double sum = 0, magnitude = 0;
  for (size_t i = 0; i < p->k; i++) {
    long double term =
        (long double)element(p->type, host[A], a + i * (p->transposes_a ? 1 : p->m)) *
        element(p->type, right, b + i * (p->transposes_b ? p->n : 1));
    sum += term;
    magnitude += fabsl(term);
  }
  if (p->routine == NRM2)
    sum = magnitude = sqrtl(sum);
  return (struct sum){(double)sum, (double)magnitude};
}

// The data lie in (-1, 1), so sums are near sqrt(k) and their errors grow as k does. TF32 would be
// off by several times as much as this allows. Sums of positive data are sqrt(k) times larger.
static bool is_close(const struct problem *p, size_t index, double got, double wanted,
                     double slack) {
  static const double stored[] = {0x1p-11, 0x1p-24, 0x1p-53, [DEMICL_BFLOAT16] = 0x1p-8},
                      summed[] = {0x1p-22, 0x1p-23, 0x1p-52, [DEMICL_BFLOAT16] = 0x1p-22};
  double terms = p->routine == NRM2 ? 0 : (double)(p->k < 1 << 20 ? p->k + 16 : 1 << 20);
  terms *= p->is_positive ? sqrt(terms) : 1;
  if (fabs(got - wanted) <=
      slack * (2 * stored[p->c_type] * fabs(wanted) + summed[p->type] * terms))
    return true;
  fprintf(stderr, "element %zu is %.17g, not %.17g\n", index, got, wanted);
  return false;
}

struct verdict verify(const struct problem *p, void *const ours[OPERANDS], const void *theirs) {
  const size_t total = p->count * p->m * p->n, samples = 256 + (1 << 22) / p->k;
  struct verdict verdict = {.is_right = true};
  uint64_t random = 1;
  for (size_t sample = 0; verdict.is_right && sample < samples && sample < total; sample++) {
    const size_t i = sample ? random_below(&random, total) : total - 1;
    const struct sum exact = exact_element(p, ours, i);
    const double our = element(p->c_type, ours[C], i), their = element(p->c_type, theirs, i);
    verdict.is_right = is_close(p, i, our, exact.value, 1);
    verdict.our_error = fmax(verdict.our_error, fabs(our - exact.value) / exact.magnitude);
    verdict.their_error = fmax(verdict.their_error, fabs(their - exact.value) / exact.magnitude);
  }
  for (size_t i = 0; verdict.is_right && total > 1 && i < total; i++)
    verdict.is_right =
        is_close(p, i, element(p->c_type, ours[C], i), element(p->c_type, theirs, i), 2);
  return verdict;
}
