// The relational functions, and the shuffles.
#include "calls.h"
#include "opencl.h"

#include <float.h>
#include <math.h>

static const char *const tests[] = {"isnan",          "isinf",      "isfinite",    "isnormal",
                                    "signbit",        "isequal",    "isnotequal",  "isgreater",
                                    "isgreaterequal", "isless",     "islessequal", "islessgreater",
                                    "isordered",      "isunordered"};
enum { UNARY_TESTS = 5 };

static bool top_bit(const struct call *call, unsigned index, size_t element) {
  return argument(call, index, element) >> (type_bits(call->types[index]) - 1);
}

static bool test(const struct call *call, size_t element, uint64_t *bits) {
  enum type type = call->types[0];
  long double x = value_of(type, argument(call, 0, element)),
              y = value_of(type, argument(call, 1, element));
  bool is_normal = isfinite(x) && fabsl(x) >= (type == FLOAT ? FLT_MIN : DBL_MIN);
  const bool answers[] = {isnan(x),
                          isinf(x),
                          isfinite(x),
                          is_normal,
                          top_bit(call, 0, element),
                          x == y,
                          x != y,
                          isgreater(x, y),
                          x >= y,
                          isless(x, y),
                          x <= y,
                          islessgreater(x, y),
                          !isunordered(x, y),
                          isunordered(x, y)};
  *bits = !answers[call->variant] ? 0 : call->width == 1 ? 1 : UINT64_MAX;
  return true;
}

static bool choose(const struct call *call, size_t element, uint64_t *bits) {
  *bits =
      argument(call, call->width == 1 ? argument(call, 2, element) != 0 : top_bit(call, 2, element),
               element);
  return true;
}

static bool choose_bits(const struct call *call, size_t element, uint64_t *bits) {
  uint64_t mask = argument(call, 2, element);
  *bits = (argument(call, 0, element) & ~mask) | (argument(call, 1, element) & mask);
  return true;
}

// Its variant says whether all lanes must agree.
static bool vote(const struct call *call, size_t element, uint64_t *bits) {
  unsigned count = 0;
  for (unsigned lane = 0; lane < call->width; lane++)
    count += top_bit(call, 0, element - element % call->width + lane);
  *bits = count >= (call->variant ? call->width : 1);
  return true;
}

void list_relations(unsigned width) {
  for (enum type type = 0; type < TYPES; type++) {
    enum type truth = width == 1 ? INT : signed_type(type);
    for (int i = 0; is_real(type) && i < (int)COUNT(tests); i++)
      check((struct call){
          tests[i], NULL, truth, {type, type}, i < UNARY_TESTS ? 1 : 2, width, 0, i, test});
    check((struct call){
        "select", NULL, type, {type, type, signed_type(type)}, 3, width, 0, 0, choose});
    check((struct call){
        "select", NULL, type, {type, type, unsigned_type(type)}, 3, width, 0, 0, choose});
    check((struct call){"bitselect", NULL, type, {type, type, type}, 3, width, 0, 0, choose_bits});
    for (int all = 0; type == signed_type(type) && all < 2; all++)
      check((struct call){all ? "all" : "any", NULL, INT, {type}, 1, width, 0, all, vote});
  }
}

static bool pick(const struct call *call, size_t element, uint64_t *bits) {
  unsigned sources = call->arity - 1, length = call->source_width;
  unsigned index = argument(call, sources, element) % ((uint64_t)sources * length);
  *bits = argument(call, index / length, element / call->width * length + index % length);
  return true;
}

void list_shuffles(unsigned width) {
  for (enum type type = 0; type < TYPES && width % 2 == 0; type++) {
    enum type mask = unsigned_type(type);
    for (unsigned length = 2; length <= 16; length *= 2) {
      check((struct call){"shuffle", NULL, type, {type, mask}, 2, width, length, 0, pick});
      check((struct call){"shuffle2", NULL, type, {type, type, mask}, 3, width, length, 0, pick});
    }
  }
}
