// The first of pocl's work-items runs the group, and then ends pocl's loops over the others by
// setting their counters to 2^31 - 1. The increment may be folded into that.
//
// RUN: demicl compile -S %s | FileCheck %s
// CHECK-LABEL: <_pocl_kernel_scale_workgroup>:
// CHECK: {{[$#](214748364[78]|0x7fffffff|0x80000000)}}
kernel void scale(global float *x) { x[get_global_id(0)] *= 3; }
