// A fault fails the run, whatever becomes of the process that had it.
// RUN: rm -rf %t && mkdir %t && export TMPDIR=%t
// RUN: status() { demicl run --check -- sh -c "$1" && echo "status 0" || echo "status $?"; }
// RUN: status 'run-kernel --global 2 %s fill u32:1=0; true' 2>&1 | FileCheck %s
// CHECK: out of bounds in the kernel fill
// CHECK: demicl: the check found faults, so the run fails
// CHECK-NEXT: status 1{{$}}

// Otherwise the status is the program's own, and signals reach it.
// RUN: status 'run-kernel --global 2 %s fill u32:2=0' | grep -x 'status 0'
// RUN: status 'run-kernel --global 2 %s fill u32:1=0; exit 7' | grep -x 'status 7'
// RUN: status 'kill -TERM $$' | grep -x 'status 143'
// RUN: status 'trap "exit 9" TERM; kill -TERM $PPID; while :; do sleep 0.1; done' | grep -x 'status 9'
// RUN: ls %t | not grep demicl-faults
kernel void fill(global uint *out) { out[get_global_id(0)] = 7; }
