; The entry point reads the arguments, the answers and the variables' addresses, and calls the body.
; RUN: %compile --passes=entry < %s | FileCheck %s
; CHECK-LABEL: define internal void @k(
; CHECK-SAME: ptr noalias [[SHARED:%[0-9]+]])
; CHECK-NEXT: store i64 %1, ptr [[SHARED]]
; CHECK-LABEL: define void @demicl_entry(ptr %0, ptr %1)
; CHECK-COUNT-3: load
; CHECK: call void @k(
@k.shared = internal global i64 undef

define spir_kernel void @k(ptr %p) {
  %group = call i64 @_Z12get_group_idj(i32 0)
  store i64 %group, ptr @k.shared
  ret void
}

declare i64 @_Z12get_group_idj(i32)
