; Each column of a small constant table is read by a permutation.
; RUN: %compile --passes=canonical,coalesce,widen --width=8 < %s | FileCheck %s --check-prefix=AVX2 --implicit-check-not=gather
; RUN: %compile-avx512 --passes=canonical,coalesce,widen --width=8 < %s | FileCheck %s --check-prefix=AVX512 --implicit-check-not=gather
; AVX2-COUNT-8: call {{.*}} @llvm.x86.avx2.permd(
; AVX512: call {{.*}} @llvm.x86.avx512.vpermi2var.q.512(
; AVX512: call {{.*}} @llvm.x86.avx512.vpermi2var.q.512(
@pairs = internal constant [16 x {double, double}] [
  {double, double} {double 0.0, double 0.5}, {double, double} {double 1.0, double 1.5},
  {double, double} {double 2.0, double 2.5}, {double, double} {double 3.0, double 3.5},
  {double, double} {double 4.0, double 4.5}, {double, double} {double 5.0, double 5.5},
  {double, double} {double 6.0, double 6.5}, {double, double} {double 7.0, double 7.5},
  {double, double} {double 8.0, double 8.5}, {double, double} {double 9.0, double 9.5},
  {double, double} {double 10.0, double 10.5}, {double, double} {double 11.0, double 11.5},
  {double, double} {double 12.0, double 12.5}, {double, double} {double 13.0, double 13.5},
  {double, double} {double 14.0, double 14.5}, {double, double} {double 15.0, double 15.5}]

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
