// What the testers share: the functions, their exact values, inputs, and the device.
#ifndef DEMICL_TEST_MATH_TESTER_H
#define DEMICL_TEST_MATH_TESTER_H

#include "opencl.h"

#include <stdint.h>

#include <mpfr.h>

// ---- functions.c ----

enum arguments { X, XY, XN, XYZ };

struct function {
  const char *name;
  enum arguments arguments;
  union {
    int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    int (*ternary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
  } exact;
  // In double, within 2^-46 for any floats. The sweeps leave out a function without one.
  union {
    double (*unary)(double);
    double (*binary)(double, double);
  } filter;
  // Where x is of most interest.
  double low, high;
  // The limits of the error, for a double and for the short form. With 0, a double is correctly
  // rounded, and there is no short form.
  double double_ulps, short_ulps;
  // Without one, it is a call by the name. `r` and `i` are for second results.
  const char *expression;
};

extern const struct function functions[];
extern const size_t function_count;

const struct function *find_function(const char *name);

// For XN, y is a whole number.
struct point {
  double x, y, z;
};

// The value in 64 bits, the last of which is set if it is inexact, so that it rounds correctly
// again. It lasts until the next call.
mpfr_srcptr exact_value(const struct function *function, struct point point, bool is_double);
bool is_same(double a, double b);

// ---- inputs.c ----

// Special values, the hard cases that are listed in `path` or else in ours, and at least *count
// seeded ones, in a seeded order. *count becomes the total.
struct point *make_points(const struct function *function, bool is_double, const char *path,
                          size_t *count);

// ---- evaluate.c ----

// Counts are multiples of this, which whole work-groups of any width fill.
enum { BATCH = 3 * 16 * 32 };

struct form {
  bool is_double;
  int width;
  // As in native_, or "".
  const char *prefix, *options;
};

// The arrays are of the form's type, except that y is of ints for XN.
struct arrays {
  void *x, *y, *z, *results;
  size_t count;
};

// Each function is a kernel of its own in one program.
void build_functions(const struct function *const *chosen, size_t count, struct form form);
// Runs the function at that index of the latest build.
void evaluate(size_t index, struct arrays arrays);

#endif
