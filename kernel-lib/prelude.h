// What the driver has Clang include ahead of every kernel, after the declarations of the builtins.
#pragma clang system_header

// Clang's header would have the name mangled.
#ifdef __cplusplus
int printf(constant const char *, ...) __asm__("printf");
#endif

#ifndef __SPIR__

// pocl's ilogb gives this for a NaN and for 0.
#undef FP_ILOGB0
#undef FP_ILOGBNAN
#define FP_ILOGB0 INT_MIN
#define FP_ILOGBNAN INT_MAX

// pocl 3.1 passes some vectors to printf by their address, which in a tail call holds nothing.
#if __OPENCL_C_VERSION__ >= 120 || defined(__cplusplus)
int printf(constant const char *, ...) __attribute__((not_tail_called));
#endif

#endif

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// Clang declares these nowhere.
#ifdef cl_intel_bfloat16_conversions
#define __BFLOAT16(n)                                                                              \
  ushort##n __attribute__((overloadable, const))                                                   \
  intel_convert_bfloat16##n##_as_ushort##n(float##n);                                              \
  float##n __attribute__((overloadable, const)) intel_convert_as_bfloat16##n##_float##n(ushort##n);
// clang-format off
__BFLOAT16() __BFLOAT16(2) __BFLOAT16(3) __BFLOAT16(4) __BFLOAT16(8) __BFLOAT16(16)
// clang-format on
#undef __BFLOAT16
#endif

// Clang's table of builtins lacks Intel's sub-group functions.
#if defined(cl_intel_subgroups) && !defined(_OPENCL_H_)

#define __DECLARE __attribute__((overloadable, convergent))
#define __SHUFFLES(type)                                                                           \
  type __DECLARE intel_sub_group_shuffle(type, uint);                                              \
  type __DECLARE intel_sub_group_shuffle_xor(type, uint);                                          \
  type __DECLARE intel_sub_group_shuffle_down(type, type, uint);                                   \
  type __DECLARE intel_sub_group_shuffle_up(type, type, uint);
#define __EACH_WIDTH(declare, type)                                                                \
  declare(type) declare(type##2) declare(type##3) declare(type##4) declare(type##8)                \
      declare(type##16)
#define __IMAGE_BLOCK(suffix, type, readable, writable)                                            \
  type __DECLARE intel_sub_group_block_read##suffix(readable image2d_t, int2);                     \
  void __DECLARE intel_sub_group_block_write##suffix(writable image2d_t, int2, type);
#if (__OPENCL_C_VERSION__ >= 200 || defined(__cplusplus)) && defined(__opencl_c_read_write_images)
#define __READ_WRITE_BLOCK(suffix, type) __IMAGE_BLOCK(suffix, type, read_write, read_write)
#else
#define __READ_WRITE_BLOCK(suffix, type)
#endif
#define __BLOCK(suffix, type, width)                                                               \
  type##width __DECLARE intel_sub_group_block_read##suffix##width(const global type *);            \
  void __DECLARE intel_sub_group_block_write##suffix##width(global type *, type##width);           \
  __IMAGE_BLOCK(suffix##width, type##width, read_only, write_only)                                 \
  __READ_WRITE_BLOCK(suffix##width, type##width)
#define __BLOCKS(suffix, type)                                                                     \
  __BLOCK(suffix, type, ) __BLOCK(suffix, type, 2) __BLOCK(suffix, type, 4) __BLOCK(suffix, type, 8)

    // clang-format off
__EACH_WIDTH(__SHUFFLES, float)
__EACH_WIDTH(__SHUFFLES, int)
__EACH_WIDTH(__SHUFFLES, uint)
__SHUFFLES(long)
__SHUFFLES(ulong)
__SHUFFLES(double)
__BLOCKS(, uint)
#ifdef cl_khr_fp16
__SHUFFLES(half)
#endif
#ifdef cl_intel_subgroups_short
__EACH_WIDTH(__SHUFFLES, short)
__EACH_WIDTH(__SHUFFLES, ushort)
__BLOCKS(_ui, uint)
__BLOCKS(_us, ushort)
#endif
#ifdef cl_intel_subgroups_char
__EACH_WIDTH(__SHUFFLES, char)
__EACH_WIDTH(__SHUFFLES, uchar)
__BLOCKS(_uc, uchar)
__BLOCK(_uc, uchar, 16)
#endif
// clang-format on

#undef __DECLARE
#undef __SHUFFLES
#undef __EACH_WIDTH
#undef __IMAGE_BLOCK
#undef __READ_WRITE_BLOCK
#undef __BLOCK
#undef __BLOCKS

#endif
