// The fences of OpenCL 1.x. pocl's are empty, so LLVM would move accesses across them.
#include "builtin.h"

BUILTIN void mem_fence(cl_mem_fence_flags flags) {
  (void)flags;
  __atomic_thread_fence(__ATOMIC_ACQ_REL);
}

BUILTIN void read_mem_fence(cl_mem_fence_flags flags) {
  (void)flags;
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
}

BUILTIN void write_mem_fence(cl_mem_fence_flags flags) {
  (void)flags;
  __atomic_thread_fence(__ATOMIC_RELEASE);
}
