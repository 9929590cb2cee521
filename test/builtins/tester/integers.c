// The integer functions, against arithmetic on 128 bits.
#include "calls.h"
#include "opencl.h"

enum function {
  CLZ,
  CTZ,
  POPCOUNT,
  ABS,
  ABS_DIFF,
  ADD_SAT,
  SUB_SAT,
  HADD,
  RHADD,
  MUL_HI,
  ROTATE,
  UPSAMPLE,
  MUL24,
  MAD24,
  MAD_HI,
  MAD_SAT
};
static const char *const names[] = {
    "clz",   "ctz",    "popcount", "abs",      "abs_diff", "add_sat", "sub_sat", "hadd",
    "rhadd", "mul_hi", "rotate",   "upsample", "mul24",    "mad24",   "mad_hi",  "mad_sat"};

static uint64_t apply(enum function function, enum type type, wide x, wide y, wide z) {
  unsigned size = type_bits(type), turn = (uint64_t)y % size;
  uint64_t bits = (uint64_t)(x & most(unsigned_type(type)));
  unsigned_wide product = (unsigned_wide)x * (unsigned_wide)y;
  switch (function) {
  case CLZ:
    return bits ? __builtin_clzll(bits) + size - 64 : size;
  case CTZ:
    return bits ? (unsigned)__builtin_ctzll(bits) : size;
  case POPCOUNT:
    return __builtin_popcountll(bits);
  case ABS:
    return (uint64_t)(x < 0 ? -x : x);
  case ABS_DIFF:
    return (uint64_t)(x < y ? y - x : x - y);
  case ADD_SAT:
    return saturate(type, x + y);
  case SUB_SAT:
    return saturate(type, x - y);
  case HADD:
    return (uint64_t)((x + y) >> 1);
  case RHADD:
    return (uint64_t)((x + y + 1) >> 1);
  case MUL_HI:
  case MAD_HI:
    return (uint64_t)((product >> size) + (unsigned_wide)z);
  case ROTATE:
    return (uint64_t)((unsigned_wide)bits << turn | (unsigned_wide)bits >> (size - turn));
  case UPSAMPLE:
    return (uint64_t)(x * ((wide)1 << size) + y);
  case MUL24:
  case MAD24:
    return (uint64_t)(product + (unsigned_wide)z);
  default:
    return type == ULONG && product >> size ? UINT64_MAX : saturate(type, (wide)product + z);
  }
}

static bool compute(const struct call *call, size_t element, uint64_t *bits) {
  wide x[3] = {0};
  for (unsigned i = 0; i < call->arity; i++)
    x[i] = integer_value(call->types[i], argument(call, i, element));
  *bits = apply(call->variant, call->types[0], x[0], x[1], x[2]);
  return true;
}

void list_integers(unsigned width) {
  for (enum type type = 0; !is_real(type); type++) {
    for (int i = 0; i < (int)COUNT(names); i++) {
      unsigned arity = i <= ABS ? 1 : i <= MUL24 ? 2 : 3;
      struct call call = {names[i], NULL, type, {type, type, type}, arity, width, 0, i, compute};
      if (i == ABS || i == ABS_DIFF)
        call.result = unsigned_type(type);
      if (i == UPSAMPLE) {
        call.types[1] = unsigned_type(type);
        call.result = type + 2;
      }
      if (i == MUL24 || i == MAD24 ? type_bits(type) == 32 : !is_real(call.result))
        check(call);
    }
  }
}
