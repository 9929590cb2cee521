// Signed indices that wrap between two lanes, or would in a lane that does not use them.
// VARIANTS: avx2; full: sse2 avx512
// RUN: echo hashed:65536:64:0:u32=65536,const-u32=131072,131072 \
// RUN:   ids:16:16:2147483643:u64=16 ids_across_a_barrier:16:16:2147483643:u64=16 \
// RUN:   rows:16x2:16x2:0x0:u64=16,2147483643 guarded:16:16:0:u64=16,2147483647 \
// RUN:   chosen:16:16:0:u64=16,2147483647 in_a_loop:16:16:0:u64=16,2147483647 \
// RUN:   overflowing:65536:64:0:u32=65536,const-u32=131072,131072 > %t
// RUN: %run run-guarded %s $(cat %t) | FileCheck %s
// RUN: env DEMICL_WIDTH=16 %run run-guarded %s $(cat %t) | FileCheck %s

// CHECK: hashed: 0[0]=0 0[10946]=0 0[61495]=1{{$}}
kernel void hashed(global uint *out, global const uint *table, uint size) {
  uint id = get_global_id(0);
  int place = id * 2654435761u;
  if ((uint)place < size)
    out[id] = (table[place] != 0x12345) & id;
}

// CHECK-NEXT: ids: {{.*}} 0[4]=2147483647 0[5]=18446744071562067968 0[6]=18446744071562067969
kernel void ids(global long *out) { out[get_local_id(0)] = (int)get_global_id(0); }

// CHECK-NEXT: ids_across_a_barrier: {{.*}} 0[4]=2147483647 0[5]=18446744071562067968
__attribute__((reqd_work_group_size(16, 1, 1))) kernel void ids_across_a_barrier(global long *out) {
  long id = (int)get_global_id(0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[get_local_id(0)] = id;
}

// Only the second row wraps.
// CHECK-NEXT: rows: {{.*}} 0[4]=2147483647 0[5]=18446744071562067968
kernel void rows(global long *out, uint pitch) {
  long index = (int)(get_local_id(1) * pitch + get_local_id(0));
  if (get_local_id(1))
    out[get_local_id(0)] = index;
}

// An index's own value, by way of an address that is never read.
long distance_of(global char *volatile address, global long *start) {
  return address - (global char *)start;
}
#define DISTANCE(index) distance_of((global char *)out + (index), out)

// CHECK-NEXT: guarded: 0[5]=2147483647 0[6]=2147483646 {{.*}} 0[15]=2147483637{{$}}
kernel void guarded(global long *out, int last) {
  int id = get_global_id(0);
  if (id >= 5)
    out[id] = DISTANCE(last - (id - 5));
}

// CHECK-NEXT: chosen: {{.*}} 0[4]=7 0[5]=2147483647 0[6]=2147483646
kernel void chosen(global long *out, int last) {
  int id = get_global_id(0);
  out[id] = id >= 5 ? DISTANCE(last - (id - 5)) : 7;
}

// The first lanes leave the loop before their index would overflow.
// CHECK-NEXT: in_a_loop: 0[1]=2147483646 0[2]=2147483646 {{.*}} 0[15]=2147483646{{$}}
kernel void in_a_loop(global long *out, int last) {
  int id = get_global_id(0);
  for (int i = last - id; i < last; i++)
    out[id] = DISTANCE(i);
}

// C forbids this overflow, but programs have it, and other devices wrap.
// CHECK-NEXT: overflowing: 0[0]=0 0[10946]=0 0[61495]=1{{$}}
kernel void overflowing(global uint *out, global const uint *table, uint size) {
  int id = get_global_id(0), place = id * -1640531535;
  if ((uint)place < size)
    out[id] = (table[place] != 0x12345) & id;
}
