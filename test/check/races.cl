// Each kernel races unless it is built with its barrier.
// RUN: check() { demicl run --check -- run-kernel --global 128 --local 64 "$@" u32:128=1,2,3 2>&1; }
// RUN: for kernel in reverse reuse tree bytes vectors count clear; do \
// RUN:   { ! check --options -DWAIT= %s $kernel; } | grep "race in the kernel $kernel: .* of 'shared'" && \
// RUN:   check --options '-DWAIT=barrier(CLK_LOCAL_MEM_FENCE)' %s $kernel || exit 1; done
#ifndef WAIT
#define WAIT
#endif
#define ME get_local_id(0)
#define OUT p[get_global_id(0)]

// RUN: { ! check --options -DWAIT= %s reverse; } | FileCheck %s
// CHECK: .cl:[[@LINE+5]]: race in the kernel reverse: work-item ({{[0-9]+}}, 0, 0) reads 4 bytes at offset {{[0-9]+}} of 'shared', which has 256 bytes, and another writes there with no barrier between
kernel void reverse(global uint *p) {
  local uint shared[64];
  shared[ME] = get_global_id(0) + 1;
  WAIT;
  OUT = shared[63 - ME];
}

kernel void reuse(global uint *p) {
  local uint shared[64];
  for (uint round = 0; round < 3; round++) {
    shared[ME] = OUT + round + 1000 * ME;
    barrier(CLK_LOCAL_MEM_FENCE);
    OUT += shared[(ME + 1) % 64];
    WAIT;
  }
}

// It would run right on a GPU whose warps go in step.
kernel void tree(global uint *p) {
  local uint shared[64];
  shared[ME] = OUT;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = 32; step; step /= 2) {
    if (ME < step)
      shared[ME] += shared[ME + step];
    WAIT;
  }
  if (!ME)
    OUT = shared[0];
}

// Neighbouring bytes are apart.
kernel void bytes(global uint *p) {
  local uchar shared[64];
  shared[ME] = ME + 1;
  WAIT;
  OUT = shared[ME ^ 1];
}

kernel void vectors(global uint *p) {
  local uint4 shared[64];
  shared[ME] = ME + 1;
  WAIT;
  OUT = ((local uint *)shared)[(4 * ME + 6) % 256];
}

kernel void count(global uint *p) {
  local uint shared;
  if (!ME)
    shared = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&shared);
  WAIT;
  OUT = shared;
}

kernel void clear(global uint *p) {
  local uint shared[4];
  if (ME < 4)
    shared[ME] = 5;
  WAIT;
  OUT = atomic_inc(&shared[ME % 4]);
}

// All may write one value to one place, but not each its own.
// RUN: check --options '-DWAIT= -DVALUE=7' %s one_place
// RUN: { ! check --options '-DWAIT= -DVALUE=ME' %s one_place; } | grep 'race.*writes 4 bytes at offset 0'
#ifdef VALUE
kernel void one_place(global uint *p) {
  local uint flag;
  flag = VALUE;
  barrier(CLK_LOCAL_MEM_FENCE);
  OUT = flag;
}
#endif

// A lock orders accesses as a barrier does.
// RUN: demicl run --check -- run-kernel --options -DWAIT= --global 32 --local 32 %s ticket \
// RUN:   u32:1=0 | grep '0: 00000020'
kernel void ticket(global uint *total) {
  volatile local uint next, serving, sum;
  next = serving = sum = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint own = atomic_inc(&next);
  while (serving != own)
    continue;
  sum++;
  serving = own + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  *total = sum;
}

// Work-items may share a vector, component by component.
// RUN: check --options -DWAIT= %s components
kernel void components(global uint *p) {
  local uint4 shared[32];
  if (ME % 2)
    shared[ME / 2].x = ME;
  else
    shared[ME / 2].zw = ME;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (ME % 2)
    shared[ME / 2].y = shared[31 - ME / 2].x + shared[31 - ME / 2].zw.x;
  p[get_global_id(0)] = 0;
}

// A fault does not cost the profile.
// RUN: not demicl run --check --profile -- run-kernel --options -DWAIT= --global 64 --local 64 %s \
// RUN:   reverse u32:64=1 2>&1 | grep -E '^reverse +1 '
