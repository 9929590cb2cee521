// The accurate paths of the double functions. Each is right for what its function's estimate leaves
// in doubt. Any other argument gives some value, in bounded time.
#ifndef DEMICL_MATH_DOUBLE_HARD_H
#define DEMICL_MATH_DOUBLE_HARD_H

#include "math/rare.h"

RARE double hard_exp(double x);
RARE double hard_exp2(double x);
RARE double hard_exp10(double x);
RARE double hard_expm1(double x);
RARE double hard_sinh(double x);
RARE double hard_cosh(double x);
RARE double hard_tanh(double x);
RARE double hard_log(double x);
RARE double hard_log2(double x);
RARE double hard_log10(double x);
RARE double hard_log1p(double x);
RARE double hard_asinh(double x);
RARE double hard_acosh(double x);
RARE double hard_twice_atanh(double x);
RARE double hard_tan(double x);
RARE double hard_tanpi(double x);
RARE double hard_asin(double x);
RARE double hard_acos(double x);
RARE double hard_asinpi(double x);
RARE double hard_acospi(double x);
RARE double hard_rsqrt(double x);
// Of `a` plus so many right angles.
RARE double hard_sine(double a, double right_angles);
RARE double hard_sinpi(double a, double right_angles);
// These two serve every point.
RARE double hard_atan2(double a, double x);
RARE double hard_atan2pi(double a, double x);
RARE double hard_pow(double a, double y);
RARE double hard_rootn(double a, double n);
RARE double hard_hypot(double a, double b);

#endif
