// The primitives of exchange.h under --no-sub-groups, where a sub-group is what pocl makes it: a
// row of the work-group, unless the kernel requires a size. Its work-items meet at barriers.
#include "sub_group/exchange.h"

IMPORTED size_t get_local_linear_id(void);
IMPORTED void barrier(cl_mem_fence_flags flags);
// As in work_group/work_group.cl.
private
void *__pocl_work_group_alloca(size_t size, size_t alignment, size_t extra);

HELPER uint first_item(void) { return (uint)get_local_linear_id() - demicl_lane(); }

HELPER uint present_lanes(void) {
  return __builtin_elementwise_min(demicl_work_group_size() - first_item(), demicl_lanes());
}

void demicl_meet(void) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

#define TYPE_BODY "sub_group/rows.inc"
#include "sub_group/each_type.h"

// Lanes beyond 32 share bits, which is enough for a vote.
uint demicl_ballot(int predicate) {
  return demicl_reduce(predicate ? 1U << demicl_lane() % 32 : 0U, SUB_GROUP_OR, demicl_lanes());
}

// host/compiler calls this in the place of the function without the prefix.
BUILTIN uint4 row_sub_group_ballot(int predicate) {
  uint4 ballot;
  for (uint word = 0; word < 4; word++)
    ballot[word] = demicl_ballot(predicate && demicl_lane() / 32 == word);
  return ballot;
}
