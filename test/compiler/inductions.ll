; RUN: %compile --passes=canonical,inductions < %s | FileCheck %s

; CHECK-LABEL: @walk(
; CHECK-NOT: phi ptr
; CHECK: [[OFFSET:%[0-9]+]] = phi i64 [ 0,
; CHECK: getelementptr i8, ptr %start, i64 [[OFFSET]]
define spir_kernel void @walk(ptr %in, i64 %step, i32 %count) {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %column = urem i64 %id, %step
  %start = getelementptr float, ptr %in, i64 %column
  br label %loop
loop:
  %p = phi ptr [%start, %entry], [%q, %loop]
  %i = phi i32 [0, %entry], [%j, %loop]
  store float 1.0, ptr %p
  %q = getelementptr float, ptr %p, i64 %step
  %j = add i32 %i, 1
  %goes_on = icmp ult i32 %j, %count
  br i1 %goes_on, label %loop, label %end
end:
  ret void
}

declare i64 @_Z12get_local_idj(i32)
