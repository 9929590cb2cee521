// The inputs must not depend on the CPU, the compiler or the C library, since digests of the
// results are compared between machines.
#include "random.h"
#include "tester.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct maker {
  const struct function *function;
  bool is_double;
  uint64_t seed;
  struct point *points;
  size_t count;
};

static double in_type(const struct maker *maker, double x) {
  return maker->is_double ? x : (float)x;
}

static void add(struct maker *maker, double x, double y, double z) {
  if (!(maker->count & (maker->count - 1)))
    maker->points = realloc(maker->points, 2 * (maker->count + 1) * sizeof *maker->points);
  if (!maker->points)
    die("out of memory");
  y = maker->function->arguments == XN ? fmax(fmin(trunc(y), INT_MAX), INT_MIN) + 0.0
                                       : in_type(maker, y);
  maker->points[maker->count++] = (struct point){in_type(maker, x), y, in_type(maker, z)};
}

// So many ulps further from 0.
static double nudged(const struct maker *maker, double x, double ulps) {
  return x + ulps * copysign(ldexp(1, ilogb(x ? x : 1) - (maker->is_double ? 52 : 23)), x);
}

static void add_special(struct maker *maker) {
  bool is_double = maker->is_double;
  double whole = is_double ? 0x1p52 : 0x1p23, normal = is_double ? DBL_MIN : FLT_MIN;
  double sizes[] = {0,
                    INFINITY,
                    NAN,
                    1,
                    normal / whole,
                    is_double ? DBL_MAX : FLT_MAX,
                    normal,
                    3,
                    0.5,
                    2,
                    1 - 0.5 / whole,
                    1 + 1 / whole,
                    1.5,
                    whole + 1,
                    whole / 2 + 0.5,
                    0.5 - 0.25 / whole,
                    0.25,
                    2.5,
                    10,
                    2 * whole,
                    normal - normal / whole,
                    150,
                    1075,
                    128,
                    1024};
  size_t counts[][3] = {
      [X] = {25, 0, 0}, [XY] = {15, 15, 0}, [XN] = {15, 15, 0}, [XYZ] = {7, 6, 6}};
  size_t *count = counts[maker->function->arguments];
  for (size_t i = 0; i < 2 * count[0]; i++)
    for (size_t j = 0; j < 2 * count[1] || !j; j++)
      for (size_t k = 0; k < 2 * count[2] || !k; k++)
        add(maker, copysign(sizes[i / 2], i % 2 ? -1 : 1), copysign(sizes[j / 2], j % 2 ? -1 : 1),
            copysign(sizes[k / 2], k % 2 ? -1 : 1));
}

// A line has a type, a function and its arguments.
static void add_listed(struct maker *maker, const char *path) {
  FILE *file = fopen(path, "r");
  if (!file)
    die("cannot read %s", path);
  char start[64];
  size_t length = (size_t)snprintf(start, sizeof start, "%s %s ",
                                   maker->is_double ? "double" : "float", maker->function->name);
  for (char line[256], *end; fgets(line, sizeof line, file);) {
    if (strncmp(line, start, length) != 0)
      continue;
    double x = strtod(line + length, &end), y = strtod(end, &end);
    add(maker, x, y, strtod(end, NULL));
  }
  fclose(file);
}

static double between(struct maker *maker, double low, double high) {
  return low + (high - low) * (random_real(&maker->seed) + 1) / 2;
}

// Of either sign, with so many bits and an exponent in that range.
static double sized(struct maker *maker, int bits, int least, int most) {
  uint64_t all = random_bits(&maker->seed);
  double significand = 1 + ldexp((double)(all >> 12 >> (53 - bits)), 1 - bits);
  return ldexp(all & 1 ? -significand : significand, (int)floor(between(maker, least, most + 1)));
}

static double any_number(struct maker *maker, int bits) {
  return maker->is_double ? sized(maker, bits, -1074, 1023) : sized(maker, bits, -149, 127);
}

// Zeros, poles and the ends of reductions lie at multiples of 1/2 and of pi/4.
static double near_landmark(struct maker *maker) {
  double step = random_below(&maker->seed, 2) ? 0.5 : M_PI_4;
  double multiple = trunc(sized(maker, 53, 0, random_below(&maker->seed, 4) ? 3 : 24));
  return nudged(maker, in_type(maker, step * multiple),
                trunc(sized(maker, 53, -2, maker->is_double ? 40 : 16)));
}

static double seeded_number(struct maker *maker) {
  double low = maker->function->low, high = maker->function->high;
  // The exponents of floats have an eighth of the range.
  double shrink = !maker->is_double && high > 100 ? 0.15 : 1;
  switch (random_below(&maker->seed, 6)) {
  case 0:
    return any_number(maker, 53);
  case 1:
    return sized(maker, 53, maker->is_double ? -62 : -30, 34);
  case 2:
    return near_landmark(maker);
  case 3:
    return between(maker, fmax(low, -2), 2);
  default:
    return between(maker, low, high) * shrink;
  }
}

static double power_of(double base, long power) {
  MPFR_DECL_INIT(x, DBL_MANT_DIG);
  mpfr_set_d(x, base, MPFR_RNDN);
  mpfr_pow_si(x, x, power, MPFR_RNDN);
  return mpfr_get_d(x, MPFR_RNDN);
}

static double binary_logarithm(double size) {
  MPFR_DECL_INIT(x, DBL_MANT_DIG);
  mpfr_set_d(x, size, MPFR_RNDN);
  mpfr_log2(x, x, MPFR_RNDN);
  return mpfr_get_d(x, MPFR_RNDN);
}

// A short number to a short power, and the hypotenuse of Euclid's triples, is often exact or a
// midpoint.
static void add_exact(struct maker *maker) {
  int bits = maker->is_double ? 53 : 24;
  if (strcmp(maker->function->name, "hypot") == 0) {
    double m = floor(between(maker, 0.7, 1) * sqrt(ldexp(1, bits))),
           n = floor(between(maker, 0.3, 0.7) * m);
    double scale = ldexp(any_number(maker, 1), -bits);
    add(maker, (m * m - n * n) * scale, 2 * m * n * scale, 0);
    return;
  }
  int power = 1 + (int)random_below(&maker->seed, 12), roots = (int)random_below(&maker->seed, 3);
  int length = 1 + (int)random_below(&maker->seed, 2 + (bits - 1) / (power > 1 ? power : 2));
  double base = sized(maker, length, (maker->is_double ? -1080 : -155) / power, 8);
  if (strcmp(maker->function->name, "rootn") == 0)
    add(maker, power_of(base, power), power, 0);
  else
    add(maker, power_of(base, 1 << roots), ldexp(power, -roots), 0);
}

static void add_seeded(struct maker *maker) {
  enum arguments arguments = maker->function->arguments;
  double x = in_type(maker, seeded_number(maker)), y = in_type(maker, seeded_number(maker));
  switch (arguments == X ? 0 : random_below(&maker->seed, 5)) {
  case 1:
    // A power anywhere in the range; a sum that cancels.
    if (arguments != XYZ)
      y = between(maker, -1.06, 1.01) * (maker->is_double ? 1024 : 128) / binary_logarithm(fabs(x));
    add(maker, x, y, nudged(maker, in_type(maker, -x * y), trunc(sized(maker, 8, -2, 8))));
    break;
  case 2:
    // Numbers of any size that are alike; a product that ties, and a small addend.
    x = any_number(maker, arguments == XYZ ? (maker->is_double ? 27 : 12) : 53);
    y = arguments == XN   ? sized(maker, 53, 0, 11)
        : arguments == XY ? x * sized(maker, 53, -30, 3)
                          : sized(maker, maker->is_double ? 27 : 13, -60, 60);
    add(maker, x, y, x * y * sized(maker, 1 + (int)random_below(&maker->seed, 53), -130, 60));
    break;
  case 3:
    add_exact(maker);
    break;
  default:
    y = arguments == XN ? sized(maker, 53, -1, 5) : y;
    add(maker, x, y, seeded_number(maker));
  }
}

struct point *make_points(const struct function *function, bool is_double, const char *path,
                          size_t *count) {
  struct maker maker = {function, is_double, .seed = 1};
  add_special(&maker);
  add_listed(&maker, path ? path : HARD_CASES_PATH);
  for (size_t seeded = 0; seeded < *count || maker.count % BATCH; seeded++)
    add_seeded(&maker);
  // Lanes of every kind then meet in one vector.
  for (size_t i = maker.count; i > 1; i--) {
    struct point *other = &maker.points[random_below(&maker.seed, i)], last = maker.points[i - 1];
    maker.points[i - 1] = *other;
    *other = last;
  }
  *count = maker.count;
  return maker.points;
}
