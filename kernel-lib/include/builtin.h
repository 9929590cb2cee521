// What every builtin's source starts from: types, naming and lane-wise helpers.
#ifndef DEMICL_BUILTIN_H
#define DEMICL_BUILTIN_H

// Clang's typedefs, limits and as_type macros. It declares no function.
#include <opencl-c-base.h>

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL FP_CONTRACT OFF

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
#define JOIN3(a, b, c) JOIN(JOIN(a, b), c)

// pocl's headers rename each builtin that a kernel calls to _cl_NAME.
#ifdef __SPIR__
#define NAME(name) name
#else
#define NAME(name) JOIN(_cl_, name)
#endif

// Work-items are widened only through calls that were inlined.
#define BUILTIN __attribute__((overloadable, always_inline))
#define HELPER static __attribute__((overloadable, always_inline, unused))
// A builtin that another file defines. A call of it is inlined with the kernel, so the library
// holds its code once.
#define IMPORTED __attribute__((overloadable))
#define UNUSED __attribute__((unused))

// These follow the width that each_width.h has set, and serve scalars and vectors alike.
#define VEC(type) JOIN(type, WIDTH_SUFFIX)
#define AS(type, x) __builtin_astype((x), VEC(type))
#define CONVERT(type, x) CONVERT_LANES((x), VEC(type))
#define SPLAT(type, x) ((VEC(type))(x))
// All ones where a comparison holds, which by itself gives 1 for scalars and -1 for vectors.
#define MASK(type, comparison) CONVERT(type, WIDTH == 1 ? -(comparison) : (comparison))
#define ABS(x) __builtin_elementwise_abs(x)
#define CAST_SCALAR(x, type) ((type)(x))
// convert_TYPE, at the rounding that each_rounding.h has set.
#define CONVERT_TO(type, saturation)                                                               \
  NAME(JOIN3(JOIN(convert_, VEC(type)), saturation, ROUNDING_SUFFIX))

#endif
