; Only what is called comes in, from the first library that has it. Work-item functions are pocl's.
; RUN: split-file %s %t
; RUN: %llvm-link %t/first.ll -o %t/first.bc && %llvm-link %t/second.ll -o %t/second.bc
; RUN: %compile --passes=link --library=%t/first.bc --library=%t/second.bc < %t/program.ll \
; RUN:   | FileCheck %s --implicit-check-not=unused --implicit-check-not=fmul
; CHECK-DAG: declare i64 @_Z13get_global_idj
; CHECK-DAG: define internal float @_Z7_cl_sinf
; CHECK-DAG: fadd
; CHECK-DAG: define internal float @_Z7_cl_cosf

; A pointer's builtin is pocl's own, and not the wrapper that pocl has for SPIR.
; RUN: %compile --passes=link --library=%t/first.bc --library=%t/second.bc < %t/pointers.ll \
; RUN:   | FileCheck %s --check-prefix=POINTERS --implicit-check-not=fmul
; POINTERS: call void @_Z8_cl_copyPU9CLprivatefPU8CLglobalKf(

; RUN: not %compile --passes=link --library=%t/first.bc < %t/program.ll 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MISSING
; MISSING: the function cos is called, but defined nowhere

;--- first.ll
define float @_Z7_cl_sinf(float %x) {
  %y = fadd float %x, %x
  ret float %y
}
define void @unused() {
  ret void
}
;--- second.ll
define float @_Z7_cl_sinf(float %x) {
  %y = fmul float %x, %x
  ret float %y
}
define float @_Z7_cl_cosf(float %x) {
  ret float %x
}
define void @_Z8_cl_copyPU9CLprivatefPU8CLglobalKf(ptr %p, ptr %q) {
  ret void
}
define void @_Z4copyPfPU3AS1Kf(ptr %p, ptr %q) {
  %y = fmul float 1.0, 2.0
  ret void
}
;--- pointers.ll
define spir_kernel void @k(ptr %p, ptr %q) {
  call void @_Z4copyPfPU3AS1Kf(ptr %p, ptr %q)
  ret void
}
declare void @_Z4copyPfPU3AS1Kf(ptr, ptr)
;--- program.ll
define spir_kernel void @k(ptr %p, float %x) {
  %i = call i64 @_Z13get_global_idj(i32 0)
  %s = call float @_Z3sinf(float %x)
  %c = call float @_Z3cosf(float %s)
  %q = getelementptr float, ptr %p, i64 %i
  store float %c, ptr %q
  ret void
}
declare i64 @_Z13get_global_idj(i32)
declare float @_Z3sinf(float)
declare float @_Z3cosf(float)
