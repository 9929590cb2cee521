; The maths' primitives are widened, and then become the CPU's instructions. Without a permutation, a
; table is read from memory.
; RUN: %compile --passes=canonical,widen,math --width=8 < %s | FileCheck %s --check-prefix=AVX2 --implicit-check-not=demicl.math
; RUN: %compile-avx512 --passes=canonical,widen,math --width=16 < %s | FileCheck %s --check-prefix=AVX512 --implicit-check-not=demicl.math
; RUN: %compile --cpu-flags=sse2 --vector-bits=128 --passes=canonical,widen,math --width=4 < %s | FileCheck %s --check-prefix=SSE --implicit-check-not=demicl.math
; AVX2-COUNT-2: call {{.*}} @llvm.x86.avx2.permd(
; AVX2: call {{.*}} @llvm.x86.avx.rsqrt.ps.256(
; AVX512: call {{.*}} @llvm.x86.avx512.permvar.si.512(
; AVX512: call {{.*}} @llvm.x86.avx512.rsqrt14.ps.512(
; SSE-COUNT-4: and i64 %{{.*}}, 15
; SSE: call {{.*}} @llvm.x86.sse.rsqrt.ps(
define spir_kernel void @k(ptr %p) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr float, ptr %p, i64 %i
  %row = load float, ptr %at
  %entry = call float @demicl.math.entry.f32(float %row, <16 x float> <
    float 0.0, float 1.0, float 2.0, float 3.0, float 4.0, float 5.0, float 6.0, float 7.0,
    float 8.0, float 9.0, float 10.0, float 11.0, float 12.0, float 13.0, float 14.0, float 15.0>)
  %root = call float @demicl.math.rsqrt.f32(float %entry)
  store float %root, ptr %at
  ret void
}

declare i64 @_Z12get_local_idj(i32)
declare float @demicl.math.entry.f32(float, <16 x float>) readnone
declare float @demicl.math.rsqrt.f32(float) readnone
