; How an address differs between lanes decides how it is read.
; RUN: %compile --passes=canonical,widen --width=8 < %s | FileCheck %s --check-prefixes=CHECK,AVX2
; RUN: %compile-avx512 --passes=canonical,widen --width=8 < %s | FileCheck %s --check-prefixes=CHECK,AVX512

; An int index is consecutive, and a uniform address is read once.
; CHECK-LABEL: @consecutive(
; CHECK-NOT: @llvm.masked
; CHECK: load <8 x float>
; CHECK-NOT: @llvm.masked
; CHECK: load float, ptr %scale
; CHECK: fmul <8 x float>
; CHECK: store <8 x float>
define spir_kernel void @consecutive(ptr %p, ptr %scale) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %int = trunc i64 %i to i32
  %index = sext i32 %int to i64
  %at = getelementptr float, ptr %p, i64 %index
  %x = load float, ptr %at
  %s = load float, ptr %scale
  %y = fmul float %x, %s
  store float %y, ptr %at
  ret void
}

; A uint that is a difference may wrap between two lanes, which is tested at each load.
; CHECK-LABEL: @unsigned(
; CHECK: icmp ule i32 {{.*}}, -8
; CHECK: load <8 x float>
; CHECK: @llvm.masked.gather.v8i32
define spir_kernel void @unsigned(ptr %p, ptr %out, i32 %start) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %uint = trunc i64 %i to i32
  %sum = sub i32 %uint, %start
  %index = zext i32 %sum to i64
  %at = getelementptr float, ptr %p, i64 %index
  %x = load float, ptr %at
  %to = getelementptr float, ptr %out, i64 %i
  store float %x, ptr %to
  ret void
}

; Any other is tested once.
; CHECK-LABEL: @unsigned_sum(
; CHECK: sub i32 -1,
; CHECK-NOT: @llvm.masked
; CHECK: load <8 x float>
; CHECK-NOT: @llvm.masked
; CHECK: store <8 x float>
define spir_kernel void @unsigned_sum(ptr %p, ptr %out, i32 %start) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %uint = trunc i64 %i to i32
  %sum = add i32 %uint, %start
  %index = zext i32 %sum to i64
  %at = getelementptr float, ptr %p, i64 %index
  %x = load float, ptr %at
  %to = getelementptr float, ptr %out, i64 %i
  store float %x, ptr %to
  ret void
}

; Each run of four lanes is one store.
; CHECK-LABEL: @tiles(
; CHECK-COUNT-2: store <4 x i32>
define spir_kernel void @tiles(ptr %out, i64 %pitch, i32 %x) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %row = lshr i64 %i, 2
  %column = and i64 %i, 3
  %start = mul i64 %row, %pitch
  %index = add i64 %start, %column
  %to = getelementptr i32, ptr %out, i64 %index
  store i32 %x, ptr %to
  ret void
}

; A load may read the gaps between its elements. A store must not write them.
; CHECK-LABEL: @gaps(
; CHECK-COUNT-2: load <8 x float>
; AVX2-COUNT-8: store float
; AVX512: @llvm.masked.store.v16f32{{.*}} <i1 true, i1 false, i1 true, i1 false,
define spir_kernel void @gaps(ptr %in, ptr %out) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %from = getelementptr [2 x float], ptr %in, i64 %i, i64 0
  %x = load float, ptr %from
  %to = getelementptr [2 x float], ptr %out, i64 %i, i64 0
  store float %x, ptr %to
  ret void
}

; Lanes that are close together are taken from one window.
; CHECK-LABEL: @indirect(
; CHECK: load <8 x i32>
; CHECK: {{^}}near:
; CHECK: load <16 x i32>
; CHECK: {{^}}far:
; CHECK: @llvm.masked.gather.v8i32
; CHECK: {{^}}lane:
; CHECK: atomicrmw
define spir_kernel void @indirect(ptr %indices, ptr %p, ptr %sum) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %at = getelementptr i32, ptr %indices, i64 %i
  %index = load i32, ptr %at
  %from = getelementptr float, ptr %p, i32 %index
  %x = load float, ptr %from
  %old = atomicrmw fadd ptr %sum, float %x monotonic
  ret void
}

; The registers of a long vector go in the order of their addresses.
; CHECK-LABEL: @records(
; AVX2-COUNT-4: store volatile <8 x float>
define spir_kernel void @records(ptr %out, <4 x float> %x) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %to = getelementptr <4 x float>, ptr %out, i64 %i
  store <4 x float> %x, ptr %to
  ret void
}

declare i64 @_Z12get_local_idj(i32)

; An index that went by way of a float is tested too.
; CHECK-LABEL: @through_float(
; CHECK: load <8 x i32>
; CHECK: @llvm.masked.gather.v8i32
define spir_kernel void @through_float(ptr %p, ptr %out, float %shift) {
  %i = call i64 @_Z12get_local_idj(i32 0)
  %real = uitofp i64 %i to float
  %moved = fadd float %shift, %real
  %whole = call float @llvm.floor.f32(float %moved)
  %index = fptosi float %whole to i64
  %from = getelementptr i32, ptr %p, i64 %index
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i64 %i
  store i32 %x, ptr %to
  ret void
}

declare float @llvm.floor.f32(float)
