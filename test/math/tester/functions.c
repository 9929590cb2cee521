// The functions of OpenCL C's maths section, with MPFR as the reference.
#include "tester.h"

#include <limits.h>
#include <math.h>
#include <string.h>

// ---- What MPFR lacks, or defines in another way ----

static int exact_rsqrt(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t mode) {
  return mpfr_zero_p(x) ? mpfr_ui_div(r, 1, x, mode) : mpfr_rec_sqrt(r, x, mode);
}

static int exact_recip(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t mode) {
  return mpfr_ui_div(r, 1, x, mode);
}

static int exact_lgamma(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t mode) {
  return mpfr_lgamma(r, &(int){0}, x, mode);
}

static int exact_gamma_sign(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t mode) {
  int sign = 0;
  if (mpfr_sgn(x) > 0)
    sign = 1;
  else if (mpfr_number_p(x) && !mpfr_integer_p(x))
    mpfr_lgamma(r, &sign, x, mode);
  return mpfr_set_si(r, sign, mode);
}

static int exact_rootn(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t mode) {
  return mpfr_rootn_si(r, x, mpfr_get_si(n, mode), mode);
}

static int exact_pown(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t mode) {
  return mpfr_pow_si(r, x, mpfr_get_si(n, mode), mode);
}

static int exact_powr(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t mode) {
  return mpfr_nan_p(y) ? mpfr_set(r, y, mode) : mpfr_powr(r, x, y, mode);
}

static int exact_ldexp(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t mode) {
  return mpfr_mul_2si(r, x, mpfr_get_si(n, mode), mode);
}

static int exact_quotient(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t mode) {
  long quotient = 0;
  mpfr_remquo(r, &quotient, x, y, mode);
  return mpfr_set_si(r, mpfr_nan_p(r) ? 0 : quotient % 128, mode);
}

// These two tell the type by the precision of x.
static int exact_fract(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t mode) {
  if (!mpfr_regular_p(x))
    return mpfr_frac(r, x, mode);
  mpfr_floor(r, x);
  int inexact = mpfr_sub(r, x, r, mode);
  double most = 1 - ldexp(1, -(int)mpfr_get_prec(x));
  return mpfr_cmp_d(r, most) >= 0 ? mpfr_set_d(r, most, mode) : inexact;
}

static int exact_nextafter(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t mode) {
  double from = mpfr_get_d(x, mode), to = mpfr_get_d(y, mode);
  return mpfr_set_d(
      r, mpfr_get_prec(x) == 24 ? nextafterf((float)from, (float)to) : nextafter(from, to), mode);
}

// ---- In double. Those that are exact there need nothing of MPFR's. ----

static double sine_of_half_turns(double x) {
  double r = remainder(x, 2), a = fabs(r);
  return a == 0 || a == 1 ? copysign(0, x) : copysign(sin(M_PI * fmin(a, 1 - a)), r);
}

static double cosine_of_half_turns(double x) { return sin(M_PI * (0.5 - fabs(remainder(x, 2)))); }

static double tangent_of_half_turns(double x) {
  return sine_of_half_turns(x) / cosine_of_half_turns(x);
}

static double asin_over_pi(double x) { return asin(x) / M_PI; }
static double acos_over_pi(double x) { return acos(x) / M_PI; }
static double atan_over_pi(double x) { return atan(x) / M_PI; }
static double atan2_over_pi(double y, double x) { return atan2(y, x) / M_PI; }
static double inverse_root(double x) { return 1 / sqrt(x); }
static double nth_root(double x, double n) { return n ? pow(x, 1 / n) : NAN; }
static double fraction(double x) { return modf(x, &(double){0}); }
static double significand_of(double x) { return frexp(x, &(int){0}); }
static double whole_log(double x) { return x == 0 ? INT_MIN : isfinite(x) ? logb(x) : INT_MAX; }
static double exponent_of(double x) { return x != 0 && isfinite(x) ? logb(x) + 1 : 0; }

static double float_fract(double x) {
  return x == 0 || isinf(x) ? copysign(0, x) : isnan(x) ? x : fmin(x - floor(x), 1 - 0x1p-24);
}

static double sign_of_gamma(double x) {
  return x > 0 ? 1 : floor(x) < x ? 1 + 2 * fmod(floor(x), 2) : 0;
}

// As the specification words them.
static double larger(double x, double y) { return x < y || isnan(x) ? y : x; }
static double smaller(double x, double y) { return y < x || isnan(x) ? y : x; }
static double larger_size(double x, double y) {
  return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : larger(x, y);
}
static double smaller_size(double x, double y) {
  return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : smaller(x, y);
}

#define UNARY(name, reference, filter)                                                             \
  name, X, {.unary = (reference)}, { .unary = (filter) }
#define BINARY(name, arguments, reference, filter)                                                 \
  name, arguments, {.binary = (reference)}, { .binary = (filter) }

// clang-format off
const struct function functions[] = {
  {UNARY("exp", mpfr_exp, exp), -750, 710, 0, 3, NULL},
  {UNARY("exp2", mpfr_exp2, exp2), -1080, 1025, 0, 2, NULL},
  {UNARY("exp10", mpfr_exp10, exp10), -325, 309, 0, 3, NULL},
  {UNARY("expm1", mpfr_expm1, expm1), -40, 710, 0, 4, NULL},
  {UNARY("sinh", mpfr_sinh, sinh), -711, 711, 0, 4, NULL},
  {UNARY("cosh", mpfr_cosh, cosh), -711, 711, 0, 4, NULL},
  {UNARY("tanh", mpfr_tanh, tanh), -20, 20, 0, 5, NULL},
  {UNARY("log", mpfr_log, log), 0, 4, 0, 3, NULL},
  {UNARY("log2", mpfr_log2, log2), 0, 4, 0, 3, NULL},
  {UNARY("log10", mpfr_log10, log10), 0, 4, 0, 3, NULL},
  {UNARY("log1p", mpfr_log1p, log1p), -1, 3, 0, 4, NULL},
  {UNARY("asinh", mpfr_asinh, asinh), -4, 4, 0, 16, NULL},
  {UNARY("acosh", mpfr_acosh, acosh), 1, 4, 0, 5, NULL},
  {UNARY("atanh", mpfr_atanh, atanh), -1, 1, 0, 5, NULL},
  {UNARY("sin", mpfr_sin, sin), -100, 100, 0, 5, NULL},
  {UNARY("cos", mpfr_cos, cos), -100, 100, 0, 5, NULL},
  {UNARY("tan", mpfr_tan, tan), -100, 100, 0, 8, NULL},
  {UNARY("sincos", mpfr_sin, sin), -100, 100, 0, 5, "sincos(x, &r)"},
  {UNARY("sincos.2", mpfr_cos, cos), -100, 100, 0, 5, "(sincos(x, &r), r)"},
  {UNARY("sinpi", mpfr_sinpi, sine_of_half_turns), -4, 4, 0, 4, NULL},
  {UNARY("cospi", mpfr_cospi, cosine_of_half_turns), -4, 4, 0, 4, NULL},
  {UNARY("tanpi", mpfr_tanpi, tangent_of_half_turns), -4, 4, 0, 6, NULL},
  {UNARY("asin", mpfr_asin, asin), -1, 1, 0, 8, NULL},
  {UNARY("acos", mpfr_acos, acos), -1, 1, 0, 8, NULL},
  {UNARY("atan", mpfr_atan, atan), -4, 4, 0, 5, NULL},
  {UNARY("asinpi", mpfr_asinpi, asin_over_pi), -1, 1, 0, 8, NULL},
  {UNARY("acospi", mpfr_acospi, acos_over_pi), -1, 1, 0, 8, NULL},
  {UNARY("atanpi", mpfr_atanpi, atan_over_pi), -4, 4, 0, 5, NULL},
  {BINARY("atan2", XY, mpfr_atan2, atan2), -4, 4, 0, 6, NULL},
  {BINARY("atan2pi", XY, mpfr_atan2pi, atan2_over_pi), -4, 4, 0, 6, NULL},
  {BINARY("pow", XY, mpfr_pow, pow), -4, 4, 0, 400, NULL},
  {BINARY("powr", XY, exact_powr, pow), 0, 4, 0, 400, NULL},
  {BINARY("pown", XN, exact_pown, pow), -4, 4, 0, 400, NULL},
  {BINARY("rootn", XN, exact_rootn, nth_root), -4, 4, 0, 400, NULL},
  {BINARY("hypot", XY, mpfr_hypot, hypot), -4, 4, 0, 2, NULL},
  {UNARY("cbrt", mpfr_cbrt, cbrt), -8, 8, 0, 4, NULL},
  {UNARY("rsqrt", exact_rsqrt, inverse_root), 0, 4, 0, 2, NULL},
  {UNARY("erf", mpfr_erf, erf), -6, 6, 1, 8, NULL},
  {UNARY("erfc", mpfr_erfc, erfc), -6, 28, 2, 12, NULL},
  {UNARY("tgamma", mpfr_gamma, tgamma), -190, 172, 2, 0, NULL},
  {UNARY("lgamma", exact_lgamma, lgamma), -20, 20, 2, 0, NULL},
  {UNARY("lgamma_r", exact_lgamma, lgamma), -20, 20, 2, 0, "lgamma_r(x, &i)"},
  {UNARY("lgamma_r.2", exact_gamma_sign, sign_of_gamma), -20, 20, 0, 0, "(lgamma_r(x, &i), TO_REAL(i))"},
  {UNARY("sqrt", mpfr_sqrt, sqrt), 0, 4, 0, 0.5, NULL},
  {UNARY("recip", exact_recip, NULL), -4, 4, 0, 0.5, "1 / x"},
  {BINARY("divide", XY, mpfr_div, NULL), -4, 4, 0, 0.5, "x / y"},
  {"fma", XYZ, {.ternary = mpfr_fma}, {NULL}, -4, 4, 0, 0, NULL},
  {BINARY("fmod", XY, mpfr_fmod, NULL), -100, 100, 0, 0, NULL},
  {BINARY("remainder", XY, mpfr_remainder, NULL), -100, 100, 0, 0, NULL},
  {BINARY("remquo", XY, mpfr_remainder, NULL), -100, 100, 0, 0, "remquo(x, y, &i)"},
  {BINARY("remquo.2", XY, exact_quotient, NULL), -100, 100, 0, 0, "(remquo(x, y, &i), TO_REAL(i))"},
  {BINARY("ldexp", XN, exact_ldexp, NULL), -4, 4, 0, 0, NULL},
  {BINARY("fdim", XY, mpfr_dim, NULL), -4, 4, 0, 0, NULL},
  {BINARY("nextafter", XY, exact_nextafter, NULL), -4, 4, 0, 0, NULL},
  {BINARY("copysign", XY, NULL, copysign), -4, 4, 0, 0, NULL},
  {BINARY("fmax", XY, NULL, larger), -4, 4, 0, 0, NULL},
  {BINARY("fmin", XY, NULL, smaller), -4, 4, 0, 0, NULL},
  {BINARY("maxmag", XY, NULL, larger_size), -4, 4, 0, 0, NULL},
  {BINARY("minmag", XY, NULL, smaller_size), -4, 4, 0, 0, NULL},
  {UNARY("fabs", NULL, fabs), -4, 4, 0, 0, NULL},
  {UNARY("ceil", NULL, ceil), -4, 4, 0, 0, NULL},
  {UNARY("floor", NULL, floor), -4, 4, 0, 0, NULL},
  {UNARY("rint", NULL, rint), -4, 4, 0, 0, NULL},
  {UNARY("round", NULL, round), -4, 4, 0, 0, NULL},
  {UNARY("trunc", NULL, trunc), -4, 4, 0, 0, NULL},
  {UNARY("logb", NULL, logb), -4, 4, 0, 0, NULL},
  {UNARY("ilogb", NULL, whole_log), -4, 4, 0, 0, "TO_REAL(ilogb(x))"},
  {UNARY("frexp", NULL, significand_of), -4, 4, 0, 0, "frexp(x, &i)"},
  {UNARY("frexp.2", NULL, exponent_of), -4, 4, 0, 0, "(frexp(x, &i), TO_REAL(i))"},
  {UNARY("modf", NULL, fraction), -4, 4, 0, 0, "modf(x, &r)"},
  {UNARY("modf.2", NULL, trunc), -4, 4, 0, 0, "(modf(x, &r), r)"},
  {UNARY("fract", exact_fract, float_fract), -4, 4, 0, 0, "fract(x, &r)"},
  {UNARY("fract.2", NULL, floor), -4, 4, 0, 0, "(fract(x, &r), r)"},
};
// clang-format on

const size_t function_count = COUNT(functions);

const struct function *find_function(const char *name) {
  for (size_t i = 0; i < function_count; i++)
    if (strcmp(functions[i].name, name) == 0)
      return &functions[i];
  die("there is no function %s", name);
}

mpfr_srcptr exact_value(const struct function *function, struct point point, bool is_double) {
  static mpfr_t x, y, z, r;
  if (!mpfr_get_prec(r))
    mpfr_inits2(64, x, y, z, r, NULL);
  mpfr_set_prec(x, is_double ? 53 : 24);
  mpfr_set_d(x, point.x, MPFR_RNDN);
  mpfr_set_d(y, point.y, MPFR_RNDN);
  mpfr_set_d(z, point.z, MPFR_RNDN);
  int inexact = 0;
  if (!function->exact.unary)
    mpfr_set_d(r,
               function->arguments == X ? function->filter.unary(point.x)
                                        : function->filter.binary(point.x, point.y),
               MPFR_RNDN);
  else if (function->arguments == X)
    inexact = function->exact.unary(r, x, MPFR_RNDZ);
  else if (function->arguments == XYZ)
    inexact = function->exact.ternary(r, x, y, z, MPFR_RNDZ);
  else
    inexact = function->exact.binary(r, x, y, MPFR_RNDZ);
  if (inexact && mpfr_min_prec(r) < 64)
    (mpfr_signbit(r) ? mpfr_nextbelow : mpfr_nextabove)(r);
  return r;
}

bool is_same(double a, double b) {
  return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}
