; A function that asks about its work-item is inlined even against its attribute. Others keep theirs.
; RUN: %compile --passes=inline --explain < %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=WHY < %t
; CHECK-LABEL: define spir_kernel void @k(
; CHECK-NEXT: call i64 @_Z12get_local_idj
; CHECK-NEXT: call i64 @kept{{.*}}(
; CHECK-NEXT: mul i64
define spir_kernel void @k(ptr %p) {
  %a = call i64 @own_index()
  %b = call i64 @kept(i64 %a)
  %c = call i64 @small(i64 %b)
  store i64 %c, ptr %p
  ret void
}

; WHY: unlinked: run item by item, because it calls a function that is not linked in
define spir_kernel void @unlinked() {
  call void @elsewhere()
  ret void
}

declare void @elsewhere()

define internal i64 @own_index() noinline {
  %i = call i64 @_Z12get_local_idj(i32 0)
  ret i64 %i
}

define internal i64 @kept(i64 %x) noinline {
  ret i64 %x
}

define internal i64 @small(i64 %x) {
  %y = mul i64 %x, %x
  ret i64 %y
}

declare i64 @_Z12get_local_idj(i32)
