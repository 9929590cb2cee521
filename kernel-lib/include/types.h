// What can be said of a scalar type, and the relatives of the one that each_integer.h has set.
#ifndef DEMICL_TYPES_H
#define DEMICL_TYPES_H

#include "builtin.h"

// The signed integer of a type's size.
#define SIGNED_OF(type) JOIN(SIGNED_, type)
#define SIGNED_char char
#define SIGNED_uchar char
#define SIGNED_short short
#define SIGNED_ushort short
#define SIGNED_int int
#define SIGNED_uint int
#define SIGNED_long long
#define SIGNED_ulong long
#define SIGNED_float int
#define SIGNED_double long
#define UNSIGNED_OF(type) JOIN(u, SIGNED_OF(type))

// As a number that the preprocessor can use too.
#define BITS_OF(type) JOIN(BITS_, SIGNED_OF(type))
#define BITS_char 8
#define BITS_short 16
#define BITS_int 32
#define BITS_long 64

// Of an integer type. Its digits are its bits but the sign.
#define IS_SIGNED(type) ((type)-1 < 0)
#define DIGITS_OF(type) (BITS_OF(type) - IS_SIGNED(type))
#define MAX_OF(type) ((type)(~0UL >> (64 - DIGITS_OF(type))))
#define MIN_OF(type) ((type)~MAX_OF(type))

// The integer of twice the size.
#define WIDER_OF(type) JOIN(WIDER_, type)
#define WIDER_char short
#define WIDER_uchar ushort
#define WIDER_short int
#define WIDER_ushort uint
#define WIDER_int long
#define WIDER_uint ulong

#define BITS BITS_OF(INTEGER)
#define SIGNED SIGNED_OF(INTEGER)
#define UNSIGNED UNSIGNED_OF(INTEGER)
#define WIDER WIDER_OF(INTEGER)

#endif
