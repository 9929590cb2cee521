#include "math/double/big.h"

typedef struct {
  uint128 high, low;
} digits;

static digits digits_of(big x) {
  return (digits){(uint128)x.words[0] << 64 | x.words[1], (uint128)x.words[2] << 64 | x.words[3]};
}

static digits moved_down(digits x, int count) {
  if (count > 127)
    return (digits){0, count > 255 ? 0 : x.high >> (count - 128)};
  return (digits){x.high >> count, x.low >> count | x.high << 1 << (127 - count)};
}

static digits moved_up(digits x, int count) {
  if (count > 127)
    return (digits){count > 255 ? 0 : x.low << (count - 128), 0};
  return (digits){x.high << count | x.low >> 1 >> (127 - count), x.low << count};
}

static digits added(digits a, digits b) {
  uint128 low = a.low + b.low;
  return (digits){a.high + b.high + (low < a.low), low};
}

static digits complement(digits x) { return added((digits){~x.high, ~x.low}, (digits){0, 1}); }

// A zero's exponent is below all others.
static big big_from(digits x, int exponent, bool is_negative) {
  if (!x.high && !x.low)
    return (big){{0}, -(1 << 24), 0};
  int zeros = x.high ? leading_zeros(x.high) : 128 + leading_zeros(x.low);
  x = moved_up(x, zeros);
  return (big){{(ulong)(x.high >> 64), (ulong)x.high, (ulong)(x.low >> 64), (ulong)x.low},
               exponent - zeros,
               is_negative};
}

big big_of(double x) {
  int exponent;
  ulong bits = significand(x, &exponent);
  return big_from((digits){x != 0 ? bits : 0, 0}, exponent + 128, x < 0);
}

double big_rounded(big x) {
  if (!x.words[0])
    return 0;
  digits near = added(moved_down(digits_of(x), 1), (digits){0, (uint128)1 << 74});
  double size = nearest_double(near.high | (near.low >> 75 != 0), x.exponent - 127);
  return x.is_negative ? -size : size;
}

// Two bits at the top are left for the carry and the sign.
big big_plus(big a, big b) {
  int exponent = (a.exponent > b.exponent ? a.exponent : b.exponent) + 2;
  digits first = moved_down(digits_of(a), exponent - a.exponent),
         second = moved_down(digits_of(b), exponent - b.exponent);
  digits total = added(first, a.is_negative == b.is_negative ? second : complement(second));
  bool is_flipped = total.high >> 127;
  return big_from(is_flipped ? complement(total) : total, exponent, a.is_negative != is_flipped);
}

// By columns, from the least that can reach the result.
big big_times(big a, big b) {
  ulong words[4];
  uint128 carry = 0;
#pragma clang loop unroll(full)
  for (int column = 3; column >= 0; column--) {
    uint128 low = carry, high = 0;
#pragma clang loop unroll(full)
    for (int i = 0; i <= column; i++) {
      uint128 part = (uint128)a.words[i] * b.words[column - i];
      low += (ulong)part;
      high += part >> 64;
    }
    if (column < 3)
      words[column + 1] = (ulong)low;
    carry = high + (low >> 64);
  }
  words[0] = (ulong)carry;
  return big_from(digits_of((big){{words[0], words[1], words[2], words[3]}, 0, 0}),
                  a.exponent + b.exponent, a.is_negative != b.is_negative);
}

big big_fraction(big x) {
  return x.exponent > 0 ? big_from(moved_up(digits_of(x), x.exponent), 0, false) : x;
}

// In [1/2, 1), to 53 bits.
static double leading_part(big x) { return (double)(long)(x.words[0] >> 11) * 0x1p-53; }

// Each of Newton's steps doubles the good bits.
big big_inverse(big x) {
  big y = big_scaled(big_of((x.is_negative ? -1 : 1) / leading_part(x)), -x.exponent);
#pragma nounroll
  for (int i = 0; i < 3; i++)
    y = big_times(y, big_minus(big_of(2), big_times(x, y)));
  return y;
}

big big_inverse_root(big x) {
  big y =
      big_scaled(big_of(1 / root_of(leading_part(x) * (1 + (x.exponent & 1)))), -(x.exponent >> 1));
#pragma nounroll
  for (int i = 0; i < 3; i++)
    y = big_scaled(big_times(y, big_minus(big_of(3), big_times(x, big_times(y, y)))), -1);
  return y;
}
