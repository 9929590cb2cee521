// Local variables whose addresses are constants, or are chosen by each work-item.
// VARIANTS: avx2; full: sse2 avx512
// RUN: echo compact:16 halo:16 choice:16 halves:1 second_result:16 read_by_one:64 outer:16:1:2000 > %t
// RUN: %run run-grid %s $(cat %t) | FileCheck %s
// RUN: env DEMICL_WIDTH=16 %run run-grid %s $(cat %t) | FileCheck %s
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

// CHECK: compact:{{( 106){16}$}}
kernel void compact(global uint *out) {
  local uint count, base;
  uint lid = get_local_id(0);
  if (lid == 0)
    count = 0;
  SYNC;
  if (lid % 3 == 0)
    atomic_inc(&count);
  SYNC;
  if (lid == 0)
    base = 100 + atomic_add(&count, 1);
  SYNC;
  out[lid] = base;
}

// CHECK: halo: 101 2 4 6 8 10 12 14 16 18 20 22 24 26 28 214{{$}}
kernel void halo(global uint *out) {
  local uint tile[18];
  int lid = get_local_id(0);
  tile[lid + 1] = lid;
  if (lid == 0)
    tile[0] = 100;
  if (lid == 15)
    tile[17] = 200;
  SYNC;
  out[lid] = tile[lid] + tile[lid + 2];
}

// CHECK: choice: 115 14 113 12 111 10 109 8 107 6 105 4 103 2 101 0{{$}}
kernel void choice(global uint *out) {
  local uint odd[16], even[16];
  int lid = get_local_id(0);
  odd[lid] = lid;
  even[lid] = 100 + lid;
  SYNC;
  out[lid] = (lid % 2 ? odd : even)[15 - lid];
}

// 1 and 2 are 0x3c00 and 0x4000.
// CHECK: halves: 1073757184{{$}}
kernel void halves(global uint *out) {
  local ushort words[3];
  vstore_half2((float2)(1, 2) + get_global_id(0), 0, (local half *)words + 1);
  out[get_global_id(0)] = upsample(words[2], words[1]);
}

// CHECK: second_result:{{( 1){16}$}}
kernel void second_result(global uint *out) {
  local float cosine;
  if (get_local_id(0) == 5)
    sincos(get_local_id(0) - 5.0f, &cosine);
  SYNC;
  out[get_local_id(0)] = cosine;
}

// LLVM lets every work-item read it, and the later ones then see what the first has written.
// CHECK: read_by_one: 7{{( 0){63}$}}
kernel void read_by_one(global uint *out) {
  local uint word;
  uint own = get_num_groups(0) - 1;
  bool is_first = get_local_id(0) == 0;
  if (is_first)
    word = 7 + own;
  SYNC;
  if (is_first)
    own = word;
  if (is_first)
    word = 9;
  SYNC;
  if (is_first)
    word = 0;
  out[get_local_id(0)] = own;
}

// Each work-group has its own copy of the variables of a kernel that is called.
__attribute__((noinline)) kernel void inner(global uint *out) {
  volatile local uint group;
  out[get_global_id(0)] = 0;
  for (int i = 0; i < 200; i++) {
    if (get_local_id(0) == 0)
      group = get_group_id(0);
    SYNC;
    out[get_global_id(0)] += group == get_group_id(0);
    SYNC;
  }
}

// CHECK: outer:{{( 200)+$}}
kernel void outer(global uint *out) { inner(out); }
