// Each of 1,024 work-items applies each operation once. The cells start as 0xf0.
// RUN: run() { %run run-kernel --global 1024 --local 64 --options "-w -cl-std=CL3.0 $1" %s $2 $3:14=0xf0 u32:1=0; }
// RUN: for kernel in old c11 explicit; do \
// RUN:   run -DT=int $kernel u32 | FileCheck %s -DL=00000 -DH=fffff -DMIN=fffffe00 -DMAX=000001ff; \
// RUN:   run -DT=ulong $kernel u64 \
// RUN:   | FileCheck %s -DL=0000000000000 -DH=fffffffffffff -DMIN=0000000000000000 -DMAX=ffffffffffffffff; \
// RUN: done
// CHECK: 0: [[L]]cf0 [[H]]4f0 [[L]]030 [[L]]3ff [[L]]4f0 [[MIN]] [[MAX]] [[L]]4f0 [[H]]cf0 [[L]]8f0
// CHECK-SAME: [[L]]007 [[L]]0f1 [[L]]0f9 [[L]]4f0{{$}}

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
#define ATOMIC JOIN(atomic_, T)

kernel void old(global T *cells, global atomic_flag *lock) {
  T i = (T)get_global_id(0);
  atom_add(cells, (T)3);
  atom_sub(cells + 1, (T)3);
  atom_and(cells + 2, i == 500 ? (T)0x3f : ~(T)0);
  atom_or(cells + 3, i);
  atom_xor(cells + 4, i + 1);
  atom_min(cells + 5, i - 512);
  atom_max(cells + 6, i - 512);
  atom_inc(cells + 7);
  atom_dec(cells + 8);
  for (T seen = 0, found; (found = atom_cmpxchg(cells + 9, seen, seen + 2)) != seen;)
    seen = found;
  if (atom_xchg(cells + 10, (T)7) == 0xf0)
    cells[11]++;
  local T count;
  if (get_local_id(0) == 0)
    count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atom_inc(&count);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0)
    atom_add(cells + 13, count);
  atom_xchg(cells + 12, (T)0xf9);
}

kernel void c11(global ATOMIC *cells, global atomic_flag *lock) {
  T i = (T)get_global_id(0);
  atomic_fetch_add(cells, (T)3);
  atomic_fetch_sub(cells + 1, (T)3);
  atomic_fetch_and(cells + 2, i == 500 ? (T)0x3f : ~(T)0);
  atomic_fetch_or(cells + 3, i);
  atomic_fetch_xor(cells + 4, i + 1);
  atomic_fetch_min(cells + 5, i - 512);
  atomic_fetch_max(cells + 6, i - 512);
  atomic_fetch_add(cells + 7, (T)1);
  atomic_fetch_sub(cells + 8, (T)1);
  for (T seen = atomic_load(cells + 9); !atomic_compare_exchange_weak(cells + 9, &seen, seen + 2);)
    ;
  if (atomic_exchange(cells + 10, (T)7) == 0xf0)
    atomic_init(cells + 11, (T)0xf1);
  atomic_store(cells + 12, (T)0xf9);
  atomic_fetch_add(cells + 13, (T)1);
}

kernel void explicit(global ATOMIC *cells, global atomic_flag *lock) {
  T i = (T)get_global_id(0);
  atomic_fetch_add_explicit(cells, (T)3, memory_order_relaxed);
  atomic_fetch_sub_explicit(cells + 1, (T)3, memory_order_acquire, memory_scope_device);
  atomic_fetch_and_explicit(cells + 2, i == 500 ? (T)0x3f : ~(T)0, memory_order_release);
  atomic_fetch_or_explicit(cells + 3, i, memory_order_acq_rel);
  atomic_fetch_xor_explicit(cells + 4, i + 1, i % 2 ? memory_order_seq_cst : memory_order_relaxed);
  atomic_fetch_min_explicit(cells + 5, i - 512, memory_order_relaxed, memory_scope_device);
  atomic_fetch_max_explicit(cells + 6, i - 512, memory_order_relaxed);
  atomic_fetch_add_explicit(cells + 7, (T)1, memory_order_seq_cst);
  atomic_fetch_sub_explicit(cells + 8, (T)1, memory_order_seq_cst);
  for (T seen = 0; !atomic_compare_exchange_strong_explicit(
           cells + 9, &seen, seen + 2, memory_order_acq_rel, memory_order_relaxed);)
    ;
  if (atomic_exchange_explicit(cells + 10, (T)7, memory_order_relaxed) == 0xf0)
    atomic_store_explicit(cells + 11, (T)0xf1, memory_order_release);
  atomic_store_explicit(cells + 12, (T)0xf9, memory_order_relaxed, memory_scope_device);
  while (atomic_flag_test_and_set_explicit(lock, memory_order_acquire))
    ;
  ++*(global T *)(cells + 13);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
  atomic_flag_clear_explicit(lock, memory_order_relaxed);
}
