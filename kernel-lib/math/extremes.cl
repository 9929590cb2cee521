// Exact arithmetic on numbers that are too large, too small or too far apart for the usual steps.
#include "math/integers.h"

// Long division, 48 bits at a time. Each quotient is a multiple of 128.
double shortened(double a, double b) {
  if (!(a < INFINITY && b > 0))
    return NAN;
  double high, low, rest = split(a, 1.0, &high), divisor = split(b, 1.0, &low);
  low += 7;
  for (int gap = (int)(high - low); gap > 0; gap -= 48) {
    rest *= power_of_two(at_most((double)gap, 48.0) + DOUBLE_ROUNDER);
    double quotient = nearest_whole(rest / divisor);
    rest = residual(rest, quotient, divisor);
  }
  return times_power(rest < 0 ? rest + divisor : rest, low + DOUBLE_ROUNDER);
}

double extreme_fma(double a, double b, double c) {
  if (!(ABS(a) < INFINITY && ABS(b) < INFINITY) || a == 0 || b == 0)
    return a * b + c;
  if (!(ABS(c) < INFINITY))
    return c;
  if (c == 0)
    return a * b;
  // Both terms end below bit 126, and have zeros to spare at the low end.
  int of_a, of_b, of_c;
  uint128 first = (uint128)significand(a, &of_a) * significand(b, &of_b) << 20;
  uint128 second = (uint128)significand(c, &of_c) << 73;
  int of_first = of_a + of_b - 20, of_second = of_c - 73;
  int exponent = of_first > of_second ? of_first : of_second;
  first = shifted_down(first, exponent - of_first);
  second = shifted_down(second, exponent - of_second);

  double sign = first > second ? times_sign(a, b) : c;
  uint128 total = has_minus(times_sign(a, b)) == has_minus(c) ? first + second
                  : first > second                            ? first - second
                                                              : second - first;
  if (!total)
    return 0;
  return times_sign(nearest_double(total, exponent), sign);
}

// Payne and Hanek, "Radian reduction for trigonometric functions", 1983. Of the bits of 2 / pi, the
// earlier ones give whole turns, and the 192 here leave 64 good bits after the worst cancellation.
struct angle reduce_exactly(double a) {
  if (a < 0.75)
    return (struct angle){{a, 0}, 0};
  ulong m = (as_ulong(a) & 0xfffffffffffff) | 1UL << 52, window[3];
  uint start = (uint)(as_ulong(a) >> 52) - 1075 + 62, shift = start % 64;
  constant ulong *words = right_angle_bits + start / 64;
  for (int i = 0; i < 3; i++)
    window[i] = words[i] << shift | words[i + 1] >> 1 >> (63 - shift);
  uint128 quarters =
      ((uint128)(m * window[0]) << 64) + (uint128)m * window[1] + ((uint128)m * window[2] >> 64);

  uint128 fraction = quarters << 2;
  long top = (long)(ulong)(fraction >> 64) >> 21, mask = (1L << 43) - 1;
  pair rest = sum(top * 0x1p-43, ((long)(ulong)(fraction >> 42) & mask) * 0x1p-86);
  rest = sum(rest.hi, rest.lo + ((long)(ulong)fraction & mask >> 1) * 0x1p-128);
  return (struct angle){normalised(multiply(rest, scaled(PAIR(half_turn), 0.5))),
                        (int)(quarters >> 126) + (top < 0)};
}
