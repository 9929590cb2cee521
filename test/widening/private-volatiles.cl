// A volatile private real is not read back, but still keeps its arithmetic as it is written.
// RUN: for width in 1 8; do env DEMICL_WIDTH=$width %run run-guarded --options -cl-fast-relaxed-math %s \
// RUN:   lost_part:9:0:0:u32=9,16777216 | FileCheck %s || exit 1; done
// CHECK: lost_part: 0[0]=100 0[1]=101 0[2]=100 0[3]=99 0[4]=100 0[5]=101 0[6]=100 0[7]=99 0[8]=100{{$}}
kernel void lost_part(global uint *out, uint large) {
  float small = get_global_id(0);
  volatile float sum = large + small;
  volatile float2 kept = sum - large;
  out[get_global_id(0)] = 100 + (int)(small - kept.y);
}
