; Scaling by a power of two maps both of its operands, a register at a time.
; RUN: %compile-avx512 --passes=canonical,widen,math --width=32 < %s | FileCheck %s --implicit-check-not=demicl.math
; CHECK-COUNT-2: call {{.*}} @llvm.x86.avx512.mask.scalef.ps.512(<16 x float> %{{[^,]*}}, <16 x float> %
define spir_kernel void @k(ptr %p, float %x) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr float, ptr %p, i64 %i
  %k = load float, ptr %at
  %scaled = call float @demicl.math.scale.f32(float %x, float %k)
  store float %scaled, ptr %at
  ret void
}

declare i64 @_Z12get_local_idj(i32)
declare float @demicl.math.scale.f32(float, float) readnone
