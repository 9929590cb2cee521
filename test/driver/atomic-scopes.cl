// pocl 3.1 reports the scope of all devices, so a kernel has it.
// REQUIRES: pocl-3.1
// RUN: %run run-kernel --global 4 %s count u32:1=1 | grep -x '0: 00000005'
kernel void count(global atomic_uint *p) {
  atomic_fetch_add_explicit(p, 1, memory_order_relaxed, memory_scope_all_devices);
}
