// convert_, against long double in the C library's rounding modes.
#include "calls.h"
#include "opencl.h"

#include <fenv.h>
#include <math.h>

static const struct {
  const char *plain, *saturated;
  int mode;
} roundings[] = {{"", "_sat", FE_TONEAREST},
                 {"_rte", "_sat_rte", FE_TONEAREST},
                 {"_rtz", "_sat_rtz", FE_TOWARDZERO},
                 {"_rtp", "_sat_rtp", FE_UPWARD},
                 {"_rtn", "_sat_rtn", FE_DOWNWARD}};

static bool convert(const struct call *call, size_t element, uint64_t *bits) {
  enum type from = call->types[0], to = call->result;
  bool saturates = call->suffix == roundings[call->variant].saturated;
  volatile long double x = value_of(from, argument(call, 0, element));
  fesetround(call->variant || is_real(to) ? roundings[call->variant].mode : FE_TOWARDZERO);
  *bits = is_real(to) ? real_bits(to, x) : 0;
  x = nearbyintl(x);
  fesetround(FE_TONEAREST);
  if (is_real(to))
    return true;
  wide whole = isnan(x) ? 0 : (wide)fminl(fmaxl(x, -0x1p65L), 0x1p65L);
  *bits = saturates ? saturate(to, whole) : (uint64_t)whole;
  return saturates || !is_real(from) || (!isnan(x) && whole >= least(to) && whole <= most(to));
}

void list_conversions(unsigned width) {
  static const char *const names[] = {
      "convert_char", "convert_uchar", "convert_short", "convert_ushort", "convert_int",
      "convert_uint", "convert_long",  "convert_ulong", "convert_float",  "convert_double"};
  for (enum type from = 0; from < TYPES; from++) {
    for (enum type to = 0; to < TYPES; to++) {
      for (int i = 0; i < (int)COUNT(roundings); i++) {
        // Between integers a rounding means nothing, so they take turns.
        if (!is_real(from) && !is_real(to) && (size_t)i != (from + to + width) % COUNT(roundings))
          continue;
        struct call call = {names[to], roundings[i].plain, to, {from}, 1, width, 0, i, convert};
        check(call);
        call.suffix = roundings[i].saturated;
        if (!is_real(to))
          check(call);
      }
    }
  }
}
