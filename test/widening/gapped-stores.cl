// The mask of a store with gaps is shuffled as bytes, which LLVM 18 blends wrongly with AVX-512BW.
// VARIANTS: avx512
// RUN: env DEMICL_WIDTH=32 %run run-grid %s pairs:64:8 | FileCheck %s
// CHECK: pairs:{{( - - - - - 1 2 -( - - - - - - - -){2}){21} - - - - - 1 2 -$}}
kernel void pairs(global uint *out) {
  if (get_local_id(0) % 3 == 0) {
    out[get_global_id(0) * 8 + 5] = get_num_groups(0);
    out[get_global_id(0) * 8 + 6] = 2;
  }
}
