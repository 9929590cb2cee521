// The scalar functions for rare inputs.
#ifndef DEMICL_MATH_RARE_H
#define DEMICL_MATH_RARE_H

#include "math/lanes.h"

// ---- extremes.cl ----

// a mod 128 b, exactly, for an `a` above 128 b.
RARE double shortened(double a, double b);
RARE double extreme_fma(double a, double b, double c);

// quadrant pi/2 + rest, but for whole turns. |rest| is at most pi/4.
struct angle {
  pair rest;
  int quadrant;
};

// Of a finite number without a sign.
__attribute__((noinline)) struct angle reduce_exactly(double a);

// ---- accurate.cl: correctly rounded. `a` has no sign, and a function's limits are not served.
// ----

RARE float accurate_exp(float x);
RARE float accurate_exp2(float x);
RARE float accurate_exp10(float x);
RARE float accurate_expm1(float x);
RARE float accurate_sinh(float a);
RARE float accurate_cosh(float a);
RARE float accurate_tanh(float a);

RARE float accurate_log(float x);
RARE float accurate_log2(float x);
RARE float accurate_log10(float x);
RARE float accurate_log1p(float x);
RARE float accurate_asinh(float a);
RARE float accurate_acosh(float x);
RARE float accurate_atanh(float a);

RARE float accurate_sin(float x);
RARE float accurate_cos(float x);
RARE float accurate_tan(float x);
RARE float accurate_tanpi(float a);

RARE float accurate_asin(float a);
RARE float accurate_acos(float x);
RARE float accurate_atan2(float a, double x);
RARE float accurate_asinpi(float a);
RARE float accurate_acospi(float x);
RARE float accurate_atan2pi(float a, double x);

RARE float accurate_pow(float a, double y);
RARE float accurate_rootn(float a, double n);
RARE float accurate_hypot(float x, double y);

RARE float accurate_erf(float a);
RARE float accurate_erfc(float x);
RARE float accurate_lgamma(float x);
RARE float accurate_tgamma(float x);
// Under 1 ulp, for x in (-20, -2), where lgamma has its zeros.
RARE double lgamma_near_zero(double x);

#endif
