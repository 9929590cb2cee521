; In a kernel with images, an element that is taken from a vector is computed alone, also in a loop.
; What comes from four floats in memory stays a vector.
; RUN: %compile --passes=elements < %s | FileCheck %s
; CHECK-LABEL: @k(
; CHECK: phi i32
; CHECK-NOT: x i32>
; CHECK: fmul <4 x float>
define spir_kernel void @k(ptr %p, ptr %q, i32 %x, i32 %y, <2 x i32> %step) "demicl-uses-images" {
entry:
  %first = insertelement <2 x i32> undef, i32 %x, i64 0
  %start = insertelement <2 x i32> %first, i32 %y, i64 1
  br label %loop
loop:
  %at = phi <2 x i32> [ %start, %entry ], [ %next, %loop ]
  %next = add <2 x i32> %at, <i32 1, i32 2>
  %column = extractelement <2 x i32> %next, i64 0
  %address = getelementptr <4 x float>, ptr %p, i32 %column
  %pixel = load <4 x float>, ptr %address
  %square = fmul <4 x float> %pixel, %pixel
  store <4 x float> %square, ptr %q
  %red = extractelement <4 x float> %square, i64 0
  %goes_on = fcmp ogt float %red, 1.0
  br i1 %goes_on, label %loop, label %exit
exit:
  ret void
}
