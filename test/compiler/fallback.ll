; A kernel that the compiler crashes on gets one lane. The others keep theirs.
; RUN: %unverified --explain --break=broken < %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=LOG < %t
; CHECK: define internal {{.*}}void @broken(
; CHECK-NOT: <8 x i64>
; CHECK: store i64
; CHECK: define internal {{.*}}void @sound(
; CHECK: store <8 x i64>
; LOG: warning: the compiler failed on the kernel broken, {{.*}} It is built with one lane instead.
; LOG-NEXT: broken: scalar, because the compiler failed to widen it
; LOG-NEXT: sound: 8 lanes

; Also in a process that ignores its children.
; RUN: bash -c 'trap "" CHLD; exec "$@"' - %unverified --break=broken < %s | FileCheck %s

; To the tests it is a failure.
; RUN: not --crash %compile --break=broken < %s
define spir_kernel void @broken(ptr %p) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr i64, ptr %p, i64 %i
  store i64 %i, ptr %at
  ret void
}

define spir_kernel void @sound(ptr %p) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr i64, ptr %p, i64 %i
  store i64 %i, ptr %at
  ret void
}

declare i64 @_Z12get_local_idj(i32)
