// What a builtin moves is the memory that the kernel reads and writes as half. Were it to move
// shorts, the optimiser could take the two for unrelated, and keep a stale value.
// RUN: %run run-kernel %s alias u16:8=0x3c00 u16:4=0 u32=1 | FileCheck %s
// CHECK: 1: 4000 4200 4500 4600
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void alias(global half *p, global half *seen, uint one) {
  p[3] = 1;
  vstore3((half3)2, one, p);
  seen[0] = p[3];

  half before = vload2(one, p).x;
  p[2] = 4;
  seen[1] = vload2(one, p).x - before;

  local half near[2];
  near[0] = 1;
  p[6] = 5;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  event_t event = async_work_group_copy(near, p + 6, one, 0);
  wait_group_events(1, &event);
  seen[2] = near[0];

  near[0] = 6;
  p[7] = 1;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  event = async_work_group_strided_copy(p + 7, near, one, 2, 0);
  wait_group_events(1, &event);
  seen[3] = p[7];
}
