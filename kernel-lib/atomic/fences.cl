// The fences. A CPU has one kind of memory, so their flags change nothing.
#include "builtin.h"

BUILTIN void mem_fence(UNUSED cl_mem_fence_flags flags) { __atomic_thread_fence(__ATOMIC_ACQ_REL); }

BUILTIN void read_mem_fence(UNUSED cl_mem_fence_flags flags) {
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
}

BUILTIN void write_mem_fence(UNUSED cl_mem_fence_flags flags) {
  __atomic_thread_fence(__ATOMIC_RELEASE);
}

// One thread runs a work-group, so within that only the compiler need keep the order.
BUILTIN void atomic_work_item_fence(UNUSED cl_mem_fence_flags flags, memory_order order,
                                    memory_scope scope) {
  if (scope == memory_scope_work_group)
    __atomic_signal_fence(order);
  else
    __atomic_thread_fence(order);
}

BUILTIN cl_mem_fence_flags get_fence(UNUSED const private void *p) {
  return CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE;
}
