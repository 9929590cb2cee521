; pocl's first work-item calls the body, with the answers and addresses that pocl must resolve.
; RUN: %compile --passes=stock --portable < %s | FileCheck %s
; CHECK-LABEL: define spir_kernel void @k(
; CHECK-COUNT-3: call i64 @_Z12get_local_idj
; CHECK: [[GROUP:%[0-9]+]] = call i64 @_Z12get_group_idj(i32 0)
; CHECK-NEXT: call void @demicl.work_group(ptr %p, i64 [[GROUP]], ptr @k.shared)
; CHECK-LABEL: define internal void @demicl.work_group(
; CHECK-SAME: ptr noalias [[SHARED:%[0-9]+]])
; CHECK-NEXT: store i64 %1, ptr [[SHARED]]

@k.shared = internal global i64 undef

define spir_kernel void @k(ptr %p) {
  %group = call i64 @_Z12get_group_idj(i32 0)
  store i64 %group, ptr @k.shared
  ret void
}

declare i64 @_Z12get_group_idj(i32)
