// cl_intel_subgroups' block reads and writes: element k of lane l is at l + k * size.
// REQUIRES: intel-subgroups
// RUN: cd %S && %run run-grid --options '-I Inputs -DSIZE=8' %s blocks:16:12 | FileCheck %s
// RUN: cd %S && %run run-grid --options '-I Inputs -DSIZE=16 -cl-std=CL3.0' %s blocks:16x2:12 | FileCheck %s
#define PASTE(a, b, c) a##b##c
#define JOIN(a, b, c) PASTE(a, b, c)

uint pattern(uint i) { return (i + 1) * 0x9e3779b1; }

#define T uint
#define SUFFIX
#include "blocks.inc"

#define T uint
#define SUFFIX _ui
#include "blocks.inc"

#define T ushort
#define SUFFIX _us
#include "blocks.inc"

#define T uchar
#define SUFFIX _uc
#define WIDTH 16
#include "block.inc"
#include "blocks.inc"

// Only the second sub-group takes part.
// CHECK: blocks: 0 0 0 0 0 - - - {{[0-9]}}
__attribute__((intel_reqd_sub_group_size(SIZE))) kernel void blocks(global uint *out) {
  if (get_sub_group_id() == 1) {
    global uint *scratch = out + 8;
    uint wrong[] = {check_all(scratch), check_all_ui(scratch), check_all_us(scratch),
                    check_all_uc(scratch), check_uc16(scratch)};
    for (int i = 0; i < 5; i++)
      out[i] = sub_group_reduce_add(wrong[i]);
  }
}
