; RUN: %compile-avx512 --passes=canonical,widen --width=8 < %s | FileCheck %s

; CHECK-LABEL: @uniform_branch(
; CHECK-DAG: br i1 %c
; CHECK-DAG: store <8 x i32>
; CHECK-NOT: @llvm.masked
define spir_kernel void @uniform_branch(ptr %p, i1 %c) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  br i1 %c, label %then, label %end
then:
  %at = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %at
  br label %end
end:
  ret void
}

; A branch on any element of a vector first tests those of all lanes at once.
; CHECK-LABEL: @any_element(
; CHECK: %[[ALL:.*]] = bitcast <32 x i1> {{.*}} to i32
; CHECK-NEXT: %[[ANY:.*]] = icmp ne i32 %[[ALL]], 0
; CHECK-NEXT: br i1 %[[ANY]], label %active
define spir_kernel void @any_element(ptr %p) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr <4 x float>, ptr %p, i64 %i
  %x = load <4 x float>, ptr %at
  %are_nan = fcmp uno <4 x float> %x, %x
  %bits = bitcast <4 x i1> %are_nan to i4
  %c = icmp ne i4 %bits, 0
  br i1 %c, label %then, label %end
then:
  store <4 x float> zeroinitializer, ptr %at
  br label %end
end:
  ret void
}

; A block with no active lane is skipped, and an inactive lane's divisor cannot trap.
; CHECK-LABEL: @divergent_branch(
; CHECK: icmp ne <8 x i32>
; CHECK: br i1 {{.*}}, label %active
; CHECK-NOT: udiv <8
; CHECK: fdiv <8 x double>
; CHECK: @llvm.masked.store.v8i32
define spir_kernel void @divergent_branch(ptr %p) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %c = icmp ne i32 %x, 0
  br i1 %c, label %then, label %end
then:
  %y = udiv i32 1000, %x
  store i32 %y, ptr %at
  br label %end
end:
  ret void
}

; A block that is unlikely for a lane is so for the vector.
; CHECK-LABEL: @unlikely_branch(
; CHECK: br i1 {{.*}}, label %active{{.*}}, !prof
define spir_kernel void @unlikely_branch(ptr %p) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %c = icmp ne i32 %x, 0
  br i1 %c, label %then, label %end, !prof !{!"branch_weights", i32 1, i32 2000}
then:
  %y = udiv i32 1000, %x
  store i32 %y, ptr %at
  br label %end
end:
  ret void
}

; The counter stays a scalar. Each lane keeps the value that it had when it left.
; CHECK-LABEL: @divergent_loop(
; CHECK: add i32 {{.*}}, 1
; CHECK: icmp ult <8 x i32>
; CHECK-DAG: select <8 x i1> {{.*}}, <8 x i32>
; CHECK-DAG: store <8 x i32>
define spir_kernel void @divergent_loop(ptr %p) {
entry:
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr i32, ptr %p, i64 %i
  %limit = load i32, ptr %at
  br label %loop
loop:
  %k = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %k, 1
  %again = icmp ult i32 %next, %limit
  br i1 %again, label %loop, label %end
end:
  store i32 %next, ptr %at
  ret void
}

; A barrier ends a loop over the vectors. What was loaded before it is kept, not loaded again.
; CHECK-LABEL: @barrier(
; CHECK: call ptr @demicl.room(i64 0, i64 {{[1-9]}})
; CHECK: [[X:%[0-9]+]] = load <8 x i32>
; CHECK: [[FRAME:%[0-9]+]] = getelementptr i8, ptr
; CHECK-NEXT: store <8 x i32> [[X]], ptr [[FRAME]]
; CHECK-NOT: call void @_Z7barrierj
; CHECK: {{^}}}
define spir_kernel void @barrier(ptr %p, ptr %out) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  call void @_Z7barrierj(i32 3)
  %to = getelementptr i32, ptr %out, i64 %i
  store i32 %x, ptr %to
  ret void
}

; A ballot is the mask of a comparison.
; CHECK-LABEL: @ballot(
; CHECK: icmp ne <8 x i32>
; CHECK: bitcast <8 x i1> {{.*}} to i8
define spir_kernel void @ballot(ptr %p) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %bits = call i32 @_Z13demicl_balloti(i32 %x)
  store i32 %bits, ptr %at
  ret void
}

declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
declare i32 @_Z13demicl_balloti(i32)
