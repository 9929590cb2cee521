// A printf stays one, though C has simpler functions for these.
// RUN: demicl compile --no-link %s -o %t.spv
// RUN: %run run-kernel %t.spv greet u32:1=0 | FileCheck %s --match-full-lines
// CHECK: a line
// CHECK-NEXT: x
kernel void greet(global uint *unused) {
  printf("a line\n");
  printf("x");
  printf("\n");
}
