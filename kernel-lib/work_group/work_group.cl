// The work-group functions. One thread runs the group, so its first work-item does the arithmetic
// for all, in a loop between two barriers.
#include "builtin.h"

IMPORTED size_t get_local_size(uint dimension);
IMPORTED size_t get_local_linear_id(void);
IMPORTED void barrier(cl_mem_fence_flags flags);

// host/compiler gives these their meaning, and uses the plain address space, as for `private`. Each
// call of the last two has memory of its own, which the group shares: so many bytes, or so many for
// each work-item and `extra` more.
__attribute__((const)) uint demicl_work_group_size(void);
private
void *__pocl_local_mem_alloca(size_t size, size_t alignment);
private
void *__pocl_work_group_alloca(size_t size, size_t alignment, size_t extra);

#define TYPE int
#define LEAST INT_MIN
#define MOST INT_MAX
#include "work_group/functions.inc"

#define TYPE uint
#define LEAST 0
#define MOST UINT_MAX
#include "work_group/functions.inc"

#define TYPE long
#define LEAST LONG_MIN
#define MOST LONG_MAX
#include "work_group/functions.inc"

#define TYPE ulong
#define LEAST 0
#define MOST ULONG_MAX
#include "work_group/functions.inc"

#define TYPE float
#define LEAST (-INFINITY)
#define MOST INFINITY
#include "work_group/functions.inc"

#define TYPE double
#define LEAST (-INFINITY)
#define MOST INFINITY
#include "work_group/functions.inc"

BUILTIN int work_group_any(int predicate) { return work_group_reduce_max(predicate != 0); }

BUILTIN int work_group_all(int predicate) { return work_group_reduce_min(predicate != 0); }
