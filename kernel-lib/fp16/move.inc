#define TO __local
#define FROM __global
#include "fp16/async_copy.inc"
#undef TO
#undef FROM

#define TO __global
#define FROM __local
#include "fp16/async_copy.inc"
#undef TO
#undef FROM

IMPORTED void NAME(prefetch)(const global ushortn *p, size_t count);
BUILTIN void NAME(prefetch)(const global halfn *p, size_t count) {
  NAME(prefetch)((const global ushortn *)p, count);
}

#if WIDTH > 1
#define SPACE_BODY "fp16/vload.inc"
#include "each_readable_space.h"
#undef SPACE_BODY

#define SPACE_BODY "fp16/vstore.inc"
#include "each_writable_space.h"
#undef SPACE_BODY
#endif

#define SOURCE_BODY "fp16/shuffle.inc"
#include "each_shuffled_width.h"
#undef SOURCE_BODY
