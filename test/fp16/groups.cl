// REQUIRES: generic-space
// RUN: %run run-kernel --options -cl-std=CL3.0 --global 4 --local 4 %s groups u16:4=0x3c00,0x4000,0x4200,0x4400 u16:24=0 | FileCheck %s
// RUN: demicl run --no-sub-groups -- run-kernel --options -cl-std=CL3.0 --global 4 --local 4 %s groups u16:4=0x3c00,0x4000,0x4200,0x4400 u16:24=0 | FileCheck %s
// CHECK: 1: 4900 4900 4900 4900 3c00 4200 4600 4900 4200 4200 4200 4200
// CHECK-SAME: 4400 4400 4400 4400 7c00 3c00 3c00 3c00 4000 3c00 4400 4200
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#ifdef __opencl_c_subgroups
kernel void groups(global const half *in, global half *out) {
  size_t i = get_local_id(0);
  half x = in[i];
  out[i] = work_group_reduce_add(x);
  out[4 + i] = work_group_scan_inclusive_add(x);
  out[8 + i] = work_group_broadcast(x, 2);
  out[12 + i] = sub_group_reduce_max(x);
  out[16 + i] = sub_group_scan_exclusive_min(x);
  out[20 + i] = sub_group_shuffle_xor(x, 1);
}
#endif
