// More elements than work-items, and fewer; each stride on the global side; and vectors of three.
// RUN: %run run-kernel --global 4 --local 4 %s k u16:12=1,2,3,4,5,6,7,8,9,10,11,12 u16:24=0 | FileCheck %s
// CHECK: 1: 000b 000a 0009 0008 0007 0006 0005 0004 0003 0002 0001 0000
// CHECK-SAME: 0001 0000 0005 0000 0009 0000 0000 0000 0009 000a 000b

kernel void k(global const ushort *in, global ushort *out) {
  local ushort all[11], some[3];
  local ushort3 threes[3];
  prefetch(in, 12);
  event_t events[] = {async_work_group_copy(all, in, 11, 0),
                      async_work_group_strided_copy(some, in, 3, 4, 0)};
  async_work_group_copy(threes, (global const ushort3 *)in, 3, events[1]);
  wait_group_events(2, events);
  for (size_t i = get_local_id(0); i < 11; i += 4)
    out[i] = all[10 - i];
  events[0] = async_work_group_strided_copy(out + 12, some, 3, 2, 0);
  events[1] = async_work_group_copy((global ushort3 *)(out + 20), threes + 2, 1, 0);
  wait_group_events(2, events);
}
