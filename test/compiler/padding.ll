; RUN: %compile --passes=padding < %s | FileCheck %s
; RUN: %compile --emit=assembly --passes=padding < %s | FileCheck %s --check-prefix=CODE --implicit-check-not=vpextr

; CHECK-LABEL: @across(
; CHECK: loop:
; CHECK-NEXT: phi <32 x i32>
; CHECK-NOT: phi <24
; CODE-COUNT-3: vpmulld {{.*}}ymm
define void @across(ptr %p, i32 %count) "target-cpu"="haswell" {
start:
  %x = load <24 x i32>, ptr %p
  br label %loop
loop:
  %product = phi <24 x i32> [%x, %start], [%next, %loop]
  %i = phi i32 [0, %start], [%j, %loop]
  %next = mul <24 x i32> %product, %x
  %j = add i32 %i, 1
  %goes_on = icmp ult i32 %j, %count
  br i1 %goes_on, label %loop, label %end
end:
  store <24 x i32> %next, ptr %p
  ret void
}
