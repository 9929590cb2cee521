// RUN: check() { demicl run --check -- run-kernel --global 64 --local 32 %s "$@" u32:64=1 2>&1; }

// RUN: { ! check some_return; } | FileCheck %s --check-prefix=RETURN
// RETURN: .cl:[[@LINE+4]]: divergent barrier in the kernel some_return: work-item ({{19|51}}, 0, 0) waits at a barrier, but the one with the linear local id 20 does not reach it
kernel void some_return(global uint *p) {
  if (get_local_id(0) >= 20)
    return;
  barrier(CLK_LOCAL_MEM_FENCE);
  p[get_global_id(0)]++;
}

// RUN: { ! check two_ways; } | grep -c 'divergent barrier.*waits at another' | grep -x 2
kernel void two_ways(global uint *p) {
  if (get_local_id(0) < 16) {
    barrier(CLK_LOCAL_MEM_FENCE);
    p[get_global_id(0)] = 2;
  } else {
    p[get_global_id(0)] = 3;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// RUN: { ! check one_more_round; } | grep -E 'divergent barrier.*[(](5|37), 0, 0.*does not reach it'
kernel void one_more_round(global uint *p) {
  for (uint i = 0; i < 3 + (get_local_id(0) == 5); i++)
    barrier(CLK_LOCAL_MEM_FENCE);
  p[get_global_id(0)]++;
}

// Groups may differ from each other, and the reason may be in memory.
// RUN: check all_alike | FileCheck %s --check-prefix=SOUND --implicit-check-not=barrier
// SOUND: 0: 00000002
kernel void all_alike(global uint *p) {
  uint rounds = p[get_global_id(0)] + get_group_id(0);
  for (uint i = 0; i < rounds; i++)
    barrier(CLK_LOCAL_MEM_FENCE);
  p[get_global_id(0)] = rounds + 1;
}
