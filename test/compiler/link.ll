; Only what is called comes in: from the archive, whose members may call each other, or else from the
; variant's library. Work-item functions stay declarations.
; RUN: split-file %s %t && for name in variant first second; do %llvm-link %t/$name.ll -o %t/$name.bc; done
; RUN: %llvm-ar --format=gnu rcs %t/any.a %t/first.bc %t/second.bc
; RUN: %compile --passes=link --library=%t/variant.bc --any-cpu=%t/any.a < %t/program.ll \
; RUN:   | FileCheck %s --implicit-check-not=unused --implicit-check-not=fmul
; CHECK-DAG: declare i64 @_Z13get_global_idj
; CHECK-DAG: define internal float @_Z7_cl_sinf
; CHECK-DAG: define internal float @_Z3cosf
; CHECK-DAG: define internal float @helper

; The overload for private pointers serves every address space.
; RUN: %compile --passes=link --any-cpu=%t/any.a < %t/pointers.ll \
; RUN:   | FileCheck %s --check-prefix=POINTERS --implicit-check-not=fmul
; POINTERS: call void @_Z4copyPfPKf(

; RUN: not %compile --passes=link --library=%t/variant.bc < %t/pointers.ll 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MISSING
; MISSING: the function copy is called, but defined nowhere

; RUN: head -c 100 %t/any.a > %t/short.a
; RUN: not %compile --passes=link --any-cpu=%t/short.a < %t/program.ll 2>&1 | FileCheck %s --check-prefix=SHORT
; SHORT: short.a is not a whole archive

;--- variant.ll
define float @_Z7_cl_sinf(float %x) {
  ret float %x
}
define float @_Z7_cl_cosf(float %x) {
  %y = fmul float %x, %x
  ret float %y
}
define void @unused() {
  ret void
}
;--- first.ll
define float @helper(float %x) {
  ret float %x
}
define void @_Z4copyPU3AS3fPU3AS1Kf(ptr %p, ptr %q) {
  %y = fmul float 1.0, 2.0
  ret void
}
;--- second.ll
define float @_Z3cosf(float %x) {
  %y = call float @helper(float %x)
  ret float %y
}
declare float @helper(float)
define void @_Z4copyPfPKf(ptr %p, ptr %q) {
  ret void
}
;--- pointers.ll
define spir_kernel void @k(ptr %p, ptr %q) {
  call void @_Z4copyPU7CLlocalfPU8CLglobalKf(ptr %p, ptr %q)
  ret void
}
declare void @_Z4copyPU7CLlocalfPU8CLglobalKf(ptr, ptr)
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
