// The element types: their arithmetic and their hard inputs. A value is its bits, zero-extended.
#ifndef DEMICL_TEST_VALUES_H
#define DEMICL_TEST_VALUES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct type {
  const char *name;
  size_t bytes;
  enum { SIGNED, UNSIGNED, REAL } kind;
};

enum operation { ADD, MIN, MAX, MUL, AND, OR, XOR, LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR };

const struct type *find_type(const char *name);
double to_real(const struct type *type, uint64_t value);
bool is_nan(const struct type *type, uint64_t value);
bool is_signalling(const struct type *type, uint64_t value);
uint64_t identity(const struct type *type, enum operation operation);
uint64_t combine(const struct type *type, enum operation operation, uint64_t a, uint64_t b);
// Values of one seeded flavour, for the lanes of one sub-group.
void draw_values(const struct type *type, uint64_t *seed, uint64_t *values, size_t count);

#endif
