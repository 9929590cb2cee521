// The barrier, and the functions of a predicate.

// All lanes run on one thread, so their meeting orders memory too.
BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) {
  (void)flags;
  active_lanes();
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  if (scope != memory_scope_sub_group && scope != memory_scope_work_group)
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
  sub_group_barrier(flags);
}

BUILTIN int sub_group_elect(void) { return demicl_lane() == first_lane(active_lanes()); }

BUILTIN uint4 sub_group_ballot(int predicate) {
  return as_ballot(sub_group_non_uniform_reduce_or((uint)(predicate != 0) << demicl_lane()));
}

#define OPERATION and
#include "sub_group/logical.inc"
#undef OPERATION

#define OPERATION or
#include "sub_group/logical.inc"
#undef OPERATION

#define OPERATION xor
#include "sub_group/logical.inc"
#undef OPERATION

BUILTIN int sub_group_non_uniform_all(int predicate) {
  return sub_group_non_uniform_reduce_logical_and(predicate);
}

BUILTIN int sub_group_non_uniform_any(int predicate) {
  return sub_group_non_uniform_reduce_logical_or(predicate);
}

BUILTIN int sub_group_all(int predicate) { return sub_group_non_uniform_all(predicate); }
BUILTIN int sub_group_any(int predicate) { return sub_group_non_uniform_any(predicate); }
