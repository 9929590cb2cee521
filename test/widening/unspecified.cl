// An operation whose result OpenCL leaves unspecified spoils nothing else.
// VARIANTS: avx2; full: sse2 avx512
// RUN: echo by_zero:16:2 long_by_zero:16:2 vector_by_zero:16:2 least:16:2 out_of_range:16 > %t
// RUN: %run run-grid %s $(cat %t) | FileCheck %s
// RUN: env DEMICL_WIDTH=1 %run run-grid %s $(cat %t) | FileCheck %s
// RUN: %run run-grid --options -cl-opt-disable %s $(cat %t) | FileCheck %s

// Each work-item writes the unspecified value first.
#define WRITE(unspecified, known) vstore2((uint2)(unspecified, known), get_global_id(0), out)

// CHECK: by_zero: {{[0-9]+}} 9 {{[0-9]+}} 77 {{[0-9]+}} 7 {{[0-9]+}} 3 {{[0-9]+}} 2
kernel void by_zero(global uint *out) {
  int divisor = (int)get_global_id(0) - 1, quotient = 7 / divisor;
  WRITE(quotient + 7 % divisor, divisor == 0 ? 77 : quotient & 15);
}

// CHECK-NEXT: long_by_zero: {{[0-9]+}} 77 {{[0-9]+}} 12 {{[0-9]+}} 6 {{[0-9]+}} 4
kernel void long_by_zero(global uint *out) {
  ulong divisor = get_global_id(0), quotient = 12 / divisor;
  WRITE(quotient + 12 % divisor, divisor == 0 ? 77 : quotient);
}

// CHECK-NEXT: vector_by_zero: {{[0-9]+}} 6 {{[0-9]+}} 4 {{[0-9]+}} 3
kernel void vector_by_zero(global uint *out) {
  uint2 quotients = 12 / (uint2)(0, get_global_id(0) + 2);
  WRITE(quotients.x, quotients.y);
}

// CHECK-NEXT: least: {{[0-9]+}} 77 2147483647 1 2147483646 1
kernel void least(global uint *out) {
  int dividend = INT_MIN + get_global_id(0), divisor = -(int)get_num_groups(0);
  WRITE(dividend / divisor + dividend % divisor, dividend == INT_MIN && divisor == -1 ? 77 : 1);
}

// CHECK-NEXT: out_of_range:{{( 5){16}$}}
kernel void out_of_range(global uint *out) {
  float large = 1e20f;
  out[get_global_id(0)] = clamp((int)large, 0, 3) / 4 + 5;
}
