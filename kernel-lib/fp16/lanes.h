// What the half builtins share: the types of the current width, and the way in and out of float.
#ifndef DEMICL_FP16_LANES_H
#define DEMICL_FP16_LANES_H

#include "vload_half/widen.h"
#include "vstore_half/narrow.h"

#define halfn VEC(half)
#define floatn VEC(float)
#define doublen VEC(double)
#define shortn VEC(short)
#define ushortn VEC(ushort)
#define intn VEC(int)
#define uintn VEC(uint)
#define ulongn VEC(ulong)

#define HALF_MAGNITUDE 0x7fff
#define HALF_INFINITY 0x7c00
#define HALF_NAN (HALF_INFINITY | HALF_QUIET)
#define HALF_ONE 0x3c00
#define HALF_ONE_HALF 0x3800
#define HALF_FRACTION 0x03ff

#define WIDTH_BODY "fp16/lanes.inc"
#include "each_width.h"
#undef WIDTH_BODY

#endif
