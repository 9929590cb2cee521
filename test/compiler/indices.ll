; An int index keeps its stride only by a rule or a test. --print shows each value's shape.
; RUN: %compile --passes=canonical,indices --print < %s 2>&1 >/dev/null | FileCheck %s
; CHECK: ==== after canonical ====
; CHECK: %index = sext i32 %i to i64 {{.*}}; likely 1
; CHECK-LABEL: ==== after indices ====

; CHECK-LABEL: @loop(
; CHECK: sext i32 %first to i64 {{.*}}; strided 1, tested ahead
; CHECK: ; block 1, under 0, in the loop of 1, lanes wait at
; CHECK-NEXT: phi i64 {{.*}}; strided 1
; CHECK: %at = getelementptr {{.*}}; strided 4
; CHECK: %x = load {{.*}}; varying
define spir_kernel void @loop(ptr %p, i32 %step) {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = trunc i64 %id to i32
  br label %loop
loop:
  %i = phi i32 [%first, %entry], [%next, %loop]
  %index = sext i32 %i to i64
  %at = getelementptr i32, ptr %p, i64 %index
  %x = load i32, ptr %at
  %next = add nsw i32 %i, %step
  %again = icmp slt i32 %next, %x
  br i1 %again, label %loop, label %end
end:
  ret void
}

; A sum that may wrap, of what is not known at the start, is tested where it is used. Within a local
; array it needs no test, unless its stride is large.
; CHECK-LABEL: @may_wrap(
; CHECK: %start = load {{.*}}; group
; CHECK: %global = getelementptr {{.*}}; likely 4
; CHECK: %local = getelementptr {{.*}}; strided 4
; CHECK: %hashed = getelementptr {{.*}}; likely
@tile = internal global [64 x i32] undef
define spir_kernel void @may_wrap(ptr %p) {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = trunc i64 %id to i32
  %start = load i32, ptr %p
  %i = add i32 %first, %start
  %index = sext i32 %i to i64
  %global = getelementptr inbounds i32, ptr %p, i64 %index
  store i32 0, ptr %global
  %local = getelementptr inbounds i32, ptr @tile, i64 %index
  store i32 0, ptr %local
  %hash = mul i32 %first, -1640531535
  %place = sext i32 %hash to i64
  %hashed = getelementptr inbounds i32, ptr @tile, i64 %place
  store i32 0, ptr %hashed
  ret void
}

declare i64 @_Z12get_local_idj(i32)
