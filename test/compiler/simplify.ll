; RUN: %compile --passes=simplify < %s | FileCheck %s

; Variables become values, and two questions become one.
; CHECK-LABEL: define spir_kernel void @plain(ptr noalias
; CHECK-NEXT: call i64 @_Z12get_local_idj
; CHECK-NEXT: shl i64
; CHECK-NEXT: store
define spir_kernel void @plain(ptr noalias %p) {
  %variable = alloca i64
  %a = call i64 @_Z12get_local_idj(i32 0)
  store i64 %a, ptr %variable
  %b = call i64 @_Z12get_local_idj(i32 0)
  %c = load i64, ptr %variable
  %sum = add i64 %b, %c
  store i64 %sum, ptr %p
  ret void
}

; At a barrier, others may write behind `restrict`.
; CHECK-LABEL: define spir_kernel void @with_barrier(
; CHECK-NOT: noalias
; CHECK: @_Z7barrierj
; CHECK-NEXT: load
define spir_kernel void @with_barrier(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  call void @_Z7barrierj(i32 3)
  %x = load i32, ptr %p
  store i32 %x, ptr %q
  ret void
}

; The same call in both branches stays two calls, since their lanes do not meet.
; CHECK-LABEL: define spir_kernel void @meetings(
; CHECK-COUNT-2: call i32 @_Z13demicl_balloti
define spir_kernel void @meetings(ptr %p, i1 %c) {
  br i1 %c, label %then, label %else
then:
  %a = call i32 @_Z13demicl_balloti(i32 1)
  br label %end
else:
  %b = call i32 @_Z13demicl_balloti(i32 1)
  br label %end
end:
  %x = phi i32 [%a, %then], [%b, %else]
  store i32 %x, ptr %p
  ret void
}

declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
declare i32 @_Z13demicl_balloti(i32)

; CHECK-LABEL: @volatile_real(
; CHECK: store volatile float %x
; CHECK-NOT: load
; CHECK: call float @llvm.arithmetic.fence.f32(float %x)
define spir_kernel void @volatile_real(ptr %out, float %x) {
  %variable = alloca float
  store volatile float %x, ptr %variable
  %y = load volatile float, ptr %variable
  store float %y, ptr %out
  ret void
}

; CHECK-LABEL: @high_product(
; CHECK: call i32 @demicl.high_product.1(i32 %a, i32 -3)
; CHECK-NOT: i64
; CHECK: ret void
define spir_kernel void @high_product(ptr %out, i32 %a) {
  %wide = zext i32 %a to i64
  %product = mul i64 %wide, 4294967293
  %upper = lshr i64 %product, 32
  %high = trunc i64 %upper to i32
  %low = trunc i64 %product to i32
  %both = xor i32 %high, %low
  store i32 %both, ptr %out
  ret void
}
