; Each column of a small constant table is read by a permutation.
; RUN: %compile --passes=canonical,coalesce,widen --width=8 < %s | FileCheck %s --check-prefix=AVX2 --implicit-check-not=gather
; RUN: %compile-avx512 --passes=canonical,coalesce,widen --width=8 < %s | FileCheck %s --check-prefix=AVX512 --implicit-check-not=gather
; AVX2-COUNT-8: call {{.*}} @llvm.x86.avx2.permd(
; AVX512: call {{.*}} @llvm.x86.avx512.vpermi2var.q.512(
; AVX512: call {{.*}} @llvm.x86.avx512.vpermi2var.q.512(
@pairs = internal constant [16 x {double, double}] zeroinitializer

define spir_kernel void @k(ptr %p) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr i64, ptr %p, i64 %i
  %index = load i64, ptr %at
  %at_high = getelementptr [16 x {double, double}], ptr @pairs, i64 0, i64 %index, i32 0
  %at_low = getelementptr [16 x {double, double}], ptr @pairs, i64 0, i64 %index, i32 1
  %high = load double, ptr %at_high
  %low = load double, ptr %at_low
  %sum = fadd double %high, %low
  store double %sum, ptr %at
  ret void
}

declare i64 @_Z12get_local_idj(i32)
