// A kernel that walks along memory in its second dimension has its lanes there, and cannot tell.
// RUN: demicl compile -S --explain %s 2>&1 >/dev/null | FileCheck %s --check-prefix=EXPLAIN
// EXPLAIN: by_columns: {{[0-9]+}} lanes, along the second dimension
// RUN: for local in 0 1x1 3x7; do %run run-guarded %s by_columns:3x70:$local:5x9:u32=210,const-u32=4096,8 > %t.exchanged; \
// RUN:   env DEMICL_WIDTH=1 %run run-guarded %s by_columns:3x70:$local:5x9:u32=210,const-u32=4096,8 > %t.plain; \
// RUN:   diff %t.exchanged %t.plain && FileCheck %s < %t.plain || exit 1; done
// CHECK: by_columns: 0[0]={{.*}} 0[209]={{[0-9]+$}}
kernel void by_columns(global uint *out, global const uint *in, uint count) {
  uint row = get_global_id(0) - get_global_offset(0),
       column = get_global_id(1) - get_global_offset(1);
  uint length = get_global_size(1), sum = get_global_id(0) * 1000 + get_global_size(0);
  for (uint i = 0; i < count; i++)
    sum = sum * 3 + in[(row + i) * length + column];
  out[row * length + column] = sum + get_num_groups(0) * get_local_size(0) * get_global_id(1);
}

// So does one that tells its groups apart and shares local memory. Where the second dimension is
// short, other code takes over.
// EXPLAIN: in_tiles: {{[0-9]+}} lanes, along the second dimension
// RUN: for range in 6x64:3x16 6x63:2x9 64x32:16x2 1024x1:16x1; do \
// RUN:   %run run-guarded %s in_tiles:$range:0:u32=2048,const-u32=4096,8 > %t.exchanged; \
// RUN:   env DEMICL_WIDTH=1 %run run-guarded %s in_tiles:$range:0:u32=2048,const-u32=4096,8 > %t.plain; \
// RUN:   diff %t.exchanged %t.plain && FileCheck %s --check-prefix=TILES < %t.plain || exit 1; done
// TILES: in_tiles: 0[0]={{[0-9]+}}
kernel void in_tiles(global uint *out, global const uint *in, uint count) {
  local uint tile[256];
  uint row = get_group_id(0) * get_local_size(0) + get_local_id(0),
       column = get_group_id(1) * get_local_size(1) + get_local_id(1);
  uint length = get_global_size(1), sum = get_local_id(0) * 1000 + get_num_groups(1);
  for (uint i = 0; i < count; i++)
    sum = sum * 3 + in[(row + i) * length + column];
  tile[get_local_id(0) * get_local_size(1) + get_local_id(1)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[row * length + column] = sum + tile[get_local_id(1) + 1] * get_group_id(1);
}
