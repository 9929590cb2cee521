// Names that pocl or the back end has a use for.
// RUN: name=long_$(printf %%0400d 0)
// RUN: %run run-grid --options "-DNAME=$name" %s $name:4:1:64 memcpy:4 reserved:4 | FileCheck %s
// RUN: %run run-grid --options "-DNAME=$name -g -cl-opt-disable" %s $name:4:1:64 memcpy:4 reserved:4 \
// RUN:   | FileCheck %s

// CHECK: long_{{0+}}:{{( 3 2 1 0){64}$}}
kernel void NAME(global uint *out) {
  local uint ids[4];
  ids[get_local_id(0)] = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = ids[3 - get_local_id(0)];
}

// CHECK: memcpy: 0 1 2 3{{$}}
kernel void memcpy(global uint *out) {
  struct {
    uint words[300];
  } copies[2];
  uint id = get_global_id(0);
  for (uint i = 0; i < 300; i++)
    copies[id % 2].words[i] = i;
  copies[1 - id % 2] = copies[id % 2];
  out[id] = copies[0].words[id];
}

constant uint _group_id_x[] = {5, 6}, _local_id_x[] = {70, 80};

// CHECK: reserved: 75 76 85 86{{$}}
kernel void reserved(global uint *out) {
  out[get_global_id(0)] = _group_id_x[get_local_id(0) % 2] + _local_id_x[get_local_id(0) / 2];
}
