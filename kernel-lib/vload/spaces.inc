#if WIDTH > 1
// The address need be aligned only as one element is.
#define UNALIGNED JOIN(unaligned_, VEC(ELEMENT))
typedef VEC(ELEMENT) UNALIGNED __attribute__((aligned(sizeof(ELEMENT))));

#define SPACE_BODY "vload/load.inc"
#include "each_readable_space.h"
#undef SPACE_BODY

#define SPACE_BODY "vload/store.inc"
#include "each_writable_space.h"
#undef SPACE_BODY
#endif
