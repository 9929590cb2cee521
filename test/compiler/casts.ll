; RUN: %compile --passes=casts < %s | FileCheck %s

; CHECK-LABEL: @scalar(
; CHECK-NEXT: [[WIDE:%[0-9]+]] = uitofp i32 %x to float
; CHECK-NEXT: fptrunc float [[WIDE]] to half
define half @scalar(i32 %x) {
  %y = uitofp i32 %x to half
  ret half %y
}

; CHECK-LABEL: @vector(
; CHECK-NEXT: [[WIDE:%[0-9]+]] = uitofp <4 x i64> %x to <4 x float>
; CHECK-NEXT: fptrunc <4 x float> [[WIDE]] to <4 x half>
define <4 x half> @vector(<4 x i64> %x) {
  %y = uitofp <4 x i64> %x to <4 x half>
  ret <4 x half> %y
}
