// What the maths builtins share. They are compiled once, as SPIR, and host/compiler links them into
// the kernels that call them. It takes an overload with a private pointer for every address space.
#ifndef DEMICL_MATH_LANES_H
#define DEMICL_MATH_LANES_H

#define TARGET_IS_CHOSEN_LATER
#include "builtin.h"
#include "math/coefficients.h"
#include "math/double/tables.h"

// For a file whose results do not depend on it.
#ifdef FUSES_FREELY
#pragma OPENCL FP_CONTRACT ON
#define MAY_FUSE true
#else
#define MAY_FUSE false
#endif

// Each function pointer is a constant, and is gone after inlining.
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable

// host/compiler replaces these calls with constants.
__attribute__((const)) bool demicl_has_fma(void);
__attribute__((const)) bool demicl_has_rounding(void);
__attribute__((const)) bool demicl_has_scaling(void);

// A scalar function for inputs that are seldom met. It runs lane by lane.
#define RARE __attribute__((noinline, cold, const))
#define IS_RARE(condition) __builtin_expect(any_lane(condition), 0)

#define floatn VEC(float)
#define doublen VEC(double)
#define intn VEC(int)
#define uintn VEC(uint)
#define longn VEC(long)
#define ulongn VEC(ulong)
#define pairn VEC(pair)
#define guessn VEC(float_guess)
#define endsn VEC(float_ends)
#define half_turnsn VEC(half_turns)

// These follow the type that each_real.h has set. A comparison of realn gives truthn.
#define realn VEC(REAL)
#define bitsn VEC(REAL_BITS)
#define truthn __typeof__(SPLAT(REAL, 0) < SPLAT(REAL, 0))
#define IS_FLOAT (REAL_FRACTION_BITS == 23)
#define BY_TYPE(for_float, for_double) ((REAL)(IS_FLOAT ? (for_float) : (for_double)))
#define BIAS (IS_FLOAT ? 127 : 1023)
#define SMALLEST_NORMAL BY_TYPE(FLT_MIN, DBL_MIN)
#define BITS_OF(constant) __builtin_astype((REAL)(constant), REAL_BITS)
#define SIGN_BIT BITS_OF(-0.0)
#define FRACTION_MASK (((REAL_BITS)1 << REAL_FRACTION_BITS) - 1)

// Adding one of these rounds to a whole number, which then fills the low bits of the sum.
#define FLOAT_ROUNDER 0x1.8p23f
#define DOUBLE_ROUNDER 0x1.8p52
#define ROUNDER BY_TYPE(FLOAT_ROUNDER, DOUBLE_ROUNDER)

#define LENGTH(array) (int)(sizeof(array) / sizeof *(array))

#define WIDTH_BODY "math/lanes.inc"
#include "each_width.h"
#undef WIDTH_BODY

#endif
