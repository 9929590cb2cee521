// With -g, the cached library tells a debugger or a profiler the kernel's name and lines.
// RUN: for options in -g '-g -cl-opt-disable'; do rm -rf %t.cache && \
// RUN:   %cold %run run-kernel --options "$options" --global 1 %s triple u32:1=5 | grep -x '0: 0000000f' && \
// RUN:   grep -rl "demicl_entr[y]" %t.cache | xargs %dwarfdump --debug-line | FileCheck %s && \
// RUN:   grep -rl "demicl_entr[y]" %t.cache | xargs %llvm-nm | grep -i ' t triple$' || exit 1; done
// Each narrower version is a function of its own, so that a line's breakpoint is in all of them.
// RUN: demicl compile -g -S %s | grep '^triple\..*:'
kernel void triple(global uint *p) {
  // CHECK: {{^0x[0-9a-f]+ +}}[[# @LINE + 1]]{{ }}
  p[get_global_id(0)] *= 3;
}
