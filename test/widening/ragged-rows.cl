// With a barrier, a row of any length keeps each work-item's values apart.
// VARIANTS: avx2 avx512
// RUN: for row in 3 5 12 23 125; do for required in -w $([[ $row != 1* ]] || echo -DROW=$row); do \
// RUN:   env DEMICL_WIDTH=16 %run run-guarded --options "$required" %s turn:$((2 * row))x3:${row}x3:0:u32=1 \
// RUN:   | FileCheck %s || exit 1; done; done
// CHECK: turn: 0[0]=0{{$}}
#ifdef ROW
__attribute__((reqd_work_group_size(ROW, 3, 1)))
#endif
kernel void
turn(global uint *out) {
  local uint ring[3 * 125];
  uint count = get_local_size(0) * 3, me = get_local_id(1) * get_local_size(0) + get_local_id(0);
  uint kept[4];
  for (uint i = 0; i < 4; i++) {
    ring[me] = me * 7 + i;
    barrier(CLK_LOCAL_MEM_FENCE);
    kept[(i + me) % 4] = ring[(me + 1) % count];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (uint i = 0; i < 4; i++)
    if (kept[(i + me) % 4] != (me + 1) % count * 7 + i)
      out[1 + me] = 1;
  if (me == count - 1 && get_group_id(0) == 1)
    out[0] = 0;
}
