// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: demicl run '--profile=a trace.json' -- sh -c 'cd / && "$@" && "$@"' - \
// RUN:   run-kernel --global 256 %s twice u32:256=1 2>&1 > /dev/null | FileCheck %s
// CHECK: demicl: the profile of run-kernel, which built 1 program in {{[0-9.]+}} ms
// CHECK-NEXT: kernel launches run, ms build, ms lanes
// CHECK-NEXT: twice 1 {{[0-9.]+}} {{[0-9.]+}} {{4|8|16|32}}{{$}}
// CHECK-NEXT: transfer commands run, ms MB
// CHECK-NEXT: read 1
kernel void twice(global uint *p) { p[get_global_id(0)] *= 2; }

// The trace has both processes.
// RUN: %python %S/Inputs/spans.py 'a trace.json' | FileCheck %s --check-prefix=TRACE
// TRACE-COUNT-2: builds: a program, builds: twice, kernels: twice, transfers: read

// RUN: demicl run --profile --no-vectorize -- run-kernel %s twice u32:256=1 2>&1 \
// RUN:   | grep -E 'twice .* 1, because widening is switched off'
// RUN: not demicl run --profile=absent/trace.json -- true 2>&1 | grep 'cannot write the trace absent/trace.json'
