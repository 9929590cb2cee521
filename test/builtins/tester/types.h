// OpenCL's scalar types but half. A value is held as its bits.
#ifndef DEMICL_TEST_TYPES_H
#define DEMICL_TEST_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 unsigned_wide;

enum type { CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, FLOAT, DOUBLE, TYPES };

const char *type_name(enum type type);
unsigned type_bits(enum type type);
bool is_real(enum type type);
// The integers of a type's size.
enum type signed_type(enum type type);
enum type unsigned_type(enum type type);

// Of an integer type.
wide least(enum type type);
wide most(enum type type);
wide integer_value(enum type type, uint64_t bits);
uint64_t saturate(enum type type, wide value);

// Both are exact for every type, and the second rounds as the environment says.
long double value_of(enum type type, uint64_t bits);
uint64_t real_bits(enum type type, long double value);

// Mostly near a power of two, where ranges end and roundings tie.
uint64_t random_value(enum type type, uint64_t *seed);

#endif
