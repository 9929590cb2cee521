#include "types.h"

#include "opencl.h"
#include "random.h"

#include <float.h>
#include <math.h>
#include <string.h>

const char *type_name(enum type type) {
  static const char *const names[] = {"char", "uchar", "short", "ushort", "int",
                                      "uint", "long",  "ulong", "float",  "double"};
  return names[type];
}

bool is_real(enum type type) { return type >= FLOAT; }

enum type signed_type(enum type type) {
  return type == FLOAT ? INT : type == DOUBLE ? LONG : type / 2 * 2;
}

enum type unsigned_type(enum type type) { return signed_type(type) + 1; }

unsigned type_bits(enum type type) {
  enum type whole = signed_type(type);
  return whole == CHAR ? 8 : whole == SHORT ? 16 : whole == INT ? 32 : 64;
}

wide least(enum type type) { return type == signed_type(type) ? -most(type) - 1 : 0; }

wide most(enum type type) {
  return ((wide)1 << (type_bits(type) - (type == signed_type(type)))) - 1;
}

wide integer_value(enum type type, uint64_t bits) {
  wide all = most(unsigned_type(type)), value = bits & all;
  return value > most(type) ? value - all - 1 : value;
}

uint64_t saturate(enum type type, wide value) {
  return (uint64_t)(value < least(type) ? least(type) : value > most(type) ? most(type) : value);
}

long double value_of(enum type type, uint64_t bits) {
  float single;
  double twice;
  memcpy(&single, &bits, sizeof single);
  memcpy(&twice, &bits, sizeof twice);
  return type == FLOAT ? single : type == DOUBLE ? twice : (long double)integer_value(type, bits);
}

uint64_t real_bits(enum type type, long double value) {
  uint64_t bits = 0;
  if (type == FLOAT)
    memcpy(&bits, &(float){(float)value}, sizeof(float));
  else
    memcpy(&bits, &(double){(double)value}, sizeof(double));
  return bits;
}

static uint64_t random_integer(unsigned bits, uint64_t *seed) {
  uint64_t power = 1ULL << random_below(seed, bits), nudge = random_below(seed, 5) - 2;
  switch (random_below(seed, 6)) {
  case 0:
    return nudge;
  case 1:
    return (1ULL << (bits - 1)) + nudge;
  case 2:
    return power + nudge;
  case 3:
    return power + (power >> (random_below(seed, 2) ? FLT_MANT_DIG : DBL_MANT_DIG)) + nudge;
  case 4:
    return nudge - power;
  default:
    return random_bits(seed);
  }
}

uint64_t random_value(enum type type, uint64_t *seed) {
  static const long double special[] = {0,       INFINITY, NAN,    FLT_MAX, FLT_MIN, FLT_TRUE_MIN,
                                        DBL_MIN, 0x1p7,    0x1p8,  0x1p15,  0x1p16,  0x1p23,
                                        0x1p31,  0x1p32,   0x1p52, 0x1p63,  0x1p64};
  if (!is_real(type))
    return random_integer(type_bits(type), seed);
  long double sign = random_below(seed, 2) ? 1 : -1,
              x = special[random_below(seed, COUNT(special))];
  switch (random_below(seed, 5)) {
  case 0:
    return real_bits(type, sign * x);
  case 1:
    return real_bits(type, sign * x) + random_below(seed, 3) - 1;
  case 2:
    return real_bits(type, sign * x + ((long double)random_below(seed, 13) - 6) / 4);
  case 3:
    return real_bits(type, ldexpl(random_real(seed), (int)random_below(seed, 66)));
  default:
    return random_bits(seed);
  }
}
