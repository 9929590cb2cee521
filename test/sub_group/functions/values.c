#include "values.h"

#include "opencl.h"
#include "random.h"

#include <CL/cl_half.h>
#include <math.h>
#include <string.h>

static const struct type types[] = {
    {"char", 1, SIGNED}, {"uchar", 1, UNSIGNED}, {"short", 2, SIGNED}, {"ushort", 2, UNSIGNED},
    {"int", 4, SIGNED},  {"uint", 4, UNSIGNED},  {"long", 8, SIGNED},  {"ulong", 8, UNSIGNED},
    {"half", 2, REAL},   {"float", 4, REAL},     {"double", 8, REAL}};

union real {
  uint64_t bits;
  float single;
  double twice;
};

const struct type *find_type(const char *name) {
  for (size_t i = 0; i < COUNT(types); i++)
    if (strcmp(types[i].name, name) == 0)
      return &types[i];
  die("there is no type %s", name);
}

static uint64_t all_bits(const struct type *type) { return UINT64_MAX >> (64 - 8 * type->bytes); }
static uint64_t sign_bit(const struct type *type) { return all_bits(type) / 2 + 1; }

double to_real(const struct type *type, uint64_t value) {
  union real real = {value};
  return type->bytes == 2   ? cl_half_to_float((cl_half)value)
         : type->bytes == 4 ? real.single
                            : real.twice;
}

// A double has over twice the digits of a float or half, so rounding their sums and products
// through it changes nothing.
static uint64_t from_real(const struct type *type, double x) {
  if (type->bytes == 2)
    return cl_half_from_double(x, CL_HALF_RTE);
  union real real = {0};
  if (type->bytes == 4)
    real.single = (float)x;
  else
    real.twice = x;
  return real.bits & all_bits(type);
}

static uint64_t least_normal(const struct type *type) {
  uint64_t infinity = from_real(type, INFINITY);
  return infinity & -infinity;
}

bool is_nan(const struct type *type, uint64_t value) {
  return type->kind == REAL && isnan(to_real(type, value));
}

bool is_signalling(const struct type *type, uint64_t value) {
  return is_nan(type, value) && !(value & least_normal(type) / 2);
}

uint64_t identity(const struct type *type, enum operation operation) {
  if (type->kind == REAL)
    return from_real(type, operation == MIN   ? INFINITY
                           : operation == MAX ? -INFINITY
                                              : (float)(operation == MUL));
  uint64_t lowest = type->kind == SIGNED ? sign_bit(type) : 0;
  switch (operation) {
  case MIN:
    return lowest ^ all_bits(type);
  case MAX:
    return lowest;
  case AND:
    return all_bits(type);
  default:
    return operation == MUL || operation == LOGICAL_AND;
  }
}

static double combine_reals(enum operation operation, double a, double b) {
  return operation == ADD   ? a + b
         : operation == MUL ? a * b
         : operation == MIN ? fmin(a, b)
                            : fmax(a, b);
}

uint64_t combine(const struct type *type, enum operation operation, uint64_t a, uint64_t b) {
  if (type->kind == REAL)
    return from_real(type, combine_reals(operation, to_real(type, a), to_real(type, b)));
  uint64_t bias = identity(type, MAX);
  switch (operation) {
  case ADD:
    return (a + b) & all_bits(type);
  case MUL:
    return (a * b) & all_bits(type);
  case MIN:
    return (a ^ bias) < (b ^ bias) ? a : b;
  case MAX:
    return (a ^ bias) > (b ^ bias) ? a : b;
  case AND:
    return a & b;
  case OR:
    return a | b;
  case XOR:
    return a ^ b;
  case LOGICAL_AND:
    return a && b;
  case LOGICAL_OR:
    return a || b;
  default:
    return !a != !b;
  }
}

enum flavour { ANY_BITS, EXTREME, LASTING, TINY, ZEROS, SPARSE, DENSE, EQUAL, FLAVOURS };

static uint64_t draw_integer(const struct type *type, enum flavour flavour, uint64_t *seed) {
  uint64_t bits = random_bits(seed), one_bit = 1ULL << random_below(seed, 8 * type->bytes);
  switch (flavour) {
  case EXTREME:
    return (bits & sign_bit(type)) + random_below(seed, 3) - 1;
  case LASTING: // Products of odd numbers never reach zero.
    return bits | 1;
  case TINY:
    return one_bit;
  case ZEROS:
    return 0;
  case SPARSE:
    return random_below(seed, 6) ? 0 : one_bit;
  case DENSE:
    return random_below(seed, 16) ? ~one_bit : 0;
  default:
    return bits;
  }
}

static uint64_t draw_real(const struct type *type, enum flavour flavour, uint64_t *seed) {
  uint64_t bits = random_bits(seed), sign = bits & sign_bit(type), normal = least_normal(type);
  uint64_t infinity = from_real(type, INFINITY), nan = bits | infinity | normal / 2;
  const uint64_t extremes[] = {0, 1, normal - 1, normal, infinity - 1, infinity, nan, infinity + 1};
  switch (flavour) {
  case EXTREME:
    return sign | extremes[random_below(seed, COUNT(extremes))];
  case LASTING: // Sums and products stay finite, and round at every step.
    return sign | from_real(type, exp2(random_real(seed)));
  case TINY:
    return sign | bits % (2 * normal);
  case ZEROS:
    return random_below(seed, 4) ? sign_bit(type) : 0;
  case SPARSE:
    return random_below(seed, 3) ? nan : from_real(type, random_real(seed));
  case DENSE: // Sums depend on their order.
    return from_real(type, ldexp(random_real(seed), (int)random_below(seed, 12)));
  default:
    return bits;
  }
}

void draw_values(const struct type *type, uint64_t *seed, uint64_t *values, size_t count) {
  enum flavour flavour = random_below(seed, FLAVOURS);
  bool equal = flavour == EQUAL;
  if (equal)
    flavour = random_below(seed, EQUAL);
  for (size_t i = 0; i < count; i++) {
    uint64_t drawn = (type->kind == REAL ? draw_real : draw_integer)(type, flavour, seed);
    values[i] = equal && i > 0 ? values[0] : drawn & all_bits(type);
  }
  if (equal && count > 1 && random_below(seed, 2))
    values[random_below(seed, count)] ^= 1ULL << random_below(seed, 8 * type->bytes);
}
