// What a family of builtins tells the tester.
#ifndef DEMICL_TEST_CALLS_H
#define DEMICL_TEST_CALLS_H

#include "types.h"

struct call {
  // The builtin is `name`, the width if it has one there, and `suffix`.
  const char *name, *suffix;
  enum type result, types[3];
  unsigned arity, width;
  // Of the arguments that a shuffle chooses from, and otherwise 0.
  unsigned source_width;
  // For the family's own use.
  int variant;
  // The bits of one element of the result. False where OpenCL leaves them open.
  bool (*oracle)(const struct call *call, size_t element, uint64_t *bits);
};

uint64_t argument(const struct call *call, unsigned index, size_t element);
// Has it checked, unless a sample leaves its width out.
void check(struct call call);

// Each lists its calls at one width.
void list_conversions(unsigned width);
void list_integers(unsigned width);
void list_relations(unsigned width);
void list_shuffles(unsigned width);

#endif
