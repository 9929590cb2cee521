// The relatives of the type that each_integer.h has set.
#ifndef DEMICL_INTEGER_TYPES_H
#define DEMICL_INTEGER_TYPES_H

#include "builtin.h"

#define SIGNED_char char
#define SIGNED_uchar char
#define SIGNED_short short
#define SIGNED_ushort short
#define SIGNED_int int
#define SIGNED_uint int
#define SIGNED_long long
#define SIGNED_ulong long

#define BITS (8 * (uint)sizeof(INTEGER))
#define SIGNED JOIN(SIGNED_, INTEGER)
#define UNSIGNED JOIN(u, SIGNED)

#endif
