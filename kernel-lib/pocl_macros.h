// The private macros of pocl's own headers, which programs written for pocl use. Only a program
// that does not compile without them gets them.
#pragma clang system_header

#define _CL_ALWAYSINLINE __attribute__((__always_inline__))
#define _CL_CONVERGENT __attribute__((__convergent__))
#define _CL_NOINLINE __attribute__((__noinline__))
#define _CL_OVERLOADABLE __attribute__((__overloadable__))
#define _CL_READNONE __attribute__((__const__))
#define _CL_READONLY __attribute__((__pure__))

#define __IF_INT64(code) code
#define __IF_FP64(code) code
#ifdef cl_khr_fp16
#define __IF_FP16(code) code
#else
#define __IF_FP16(code)
#endif
