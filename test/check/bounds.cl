// Each access outside its object is reported once and left out, and the process fails.
// RUN: check() { not demicl run --check -- run-kernel --global 40 --local 8 %s "$@" 2>&1; }

// RUN: check past_the_end u32:37=0 | FileCheck %s --check-prefix=END --implicit-check-not=bounds
// END: .cl:[[@LINE+4]]: out of bounds in the kernel past_the_end: work-item ({{3[789]}}, 0, 0) writes 4 bytes at offset {{148|152|156}} of 'out', which has 148
// END-NEXT: out[get_global_id(0)] = 7;
// END: 0: 00000007 {{.*}} 00000007
// END: demicl: the check found 1 fault
kernel void past_the_end(global uint *out) { out[get_global_id(0)] = 7; }

// A read gives zero.
// RUN: check before_the_start u32:40=5 u32:40=9 | FileCheck %s --check-prefix=START
// START: work-item (0, 0, 0) reads 4 bytes at offset -4 of 'in', which has 160
// START: 1: 00000000 00000005
kernel void before_the_start(global uint *in, global uint *out) {
  int i = (int)get_global_id(0);
  out[i] = in[i - 1];
}

// RUN: check in_builtins u16:39=0 u32:41=0 | FileCheck %s --check-prefix=BUILTINS
// BUILTINS-DAG: .cl:[[@LINE+4]]: {{.*}} (39, 0, 0) writes 2 bytes at offset 78 of 'halves', which has 78
// BUILTINS-DAG: .cl:[[@LINE+4]]: {{.*}} reads {{.*}} of 'words', which has 164
// BUILTINS-DAG: .cl:[[@LINE+4]]: {{.*}} writes 4 bytes at offset 164 of 'words'
kernel void in_builtins(global half *halves, global uint *words) {
  vstore_half(1.0f, get_global_id(0), halves);
  uint sum = vload4(0, words + get_global_id(0)).w;
  atomic_add(words + 41, sum);
}

// RUN: check in_arrays u32:40=3,4,8 | FileCheck %s --check-prefix=ARRAYS
// ARRAYS-DAG: writes 4 bytes at offset 16 of 'own', which has 16
// ARRAYS-DAG: reads 4 bytes at offset 32 of 'shared', which has 32
// ARRAYS-DAG: reads 4 bytes at offset {{16|32}} of 'table', which has 16
constant uint table[] = {1, 2, 3, 4};
kernel void in_arrays(global uint *p) {
  local uint shared[8];
  uint own[4] = {0}, index = p[get_global_id(0)];
  shared[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  own[min(index, 4u)] = shared[index] + table[index];
  p[get_global_id(0)] = own[0] + own[3];
}

// LLVM would drop it unseen.
// RUN: check plainly_outside u32:40=0 | grep "writes 4 bytes at offset 8 of 'pair', which has 8"
kernel void plainly_outside(global uint *p) {
  uint pair[2] = {1, 2}, *last = pair + 2;
  *last = 3;
  p[get_global_id(0)] = pair[1];
}

// An address is followed through a struct, a choice, a loop and a call.
// RUN: check followed u32:40=0 u32:6=0 | FileCheck %s --check-prefix=FOLLOWED --implicit-check-not=large
// FOLLOWED: .cl:[[@LINE+5]]: {{.*}} writes 4 bytes at offset 24 of 'small', which has 24
struct span {
  global uint *start;
};
__attribute__((noinline)) void clear(struct span span) {
  for (global uint *p = span.start; p < span.start + 7; *p++ = 0)
    continue;
}
kernel void followed(global uint *large, global uint *small) {
  clear((struct span){get_global_id(0) % 2 ? small : large});
}
