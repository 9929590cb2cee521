; A value that all work-items share crosses a barrier once, unless it comes from memory: LLVM may
; load ahead of a branch, in work-items that race for a value which they then ignore.
; RUN: %compile --passes=canonical,widen --width=1 < %s | FileCheck %s
; CHECK: [[WORD:%[a-z0-9]+]] = load i32, ptr @word
; CHECK: [[CELL:%[0-9]+]] = getelementptr i8, ptr %
; CHECK-NEXT: store i32 [[WORD]], ptr [[CELL]]
@word = internal global i32 undef

define spir_kernel void @k(ptr %out) {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %is_first = icmp eq i64 %id, 0
  %old = load i32, ptr @word
  br i1 %is_first, label %write, label %wait
write:
  store i32 9, ptr @word
  br label %wait
wait:
  call void @_Z7barrierj(i32 1)
  br i1 %is_first, label %use, label %end
use:
  store i32 %old, ptr %out
  br label %end
end:
  ret void
}

declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32) convergent
