; SPIR passes a float2 as it is, and x86 as a double.
; RUN: %compile --passes=calls < %s | FileCheck %s
; CHECK: store <2 x float> %x, ptr [[IN:%[0-9]+]]
; CHECK: [[ARGUMENT:%[0-9]+]] = load double, ptr [[IN]]
; CHECK: [[RESULT:%[0-9]+]] = call double @native(double [[ARGUMENT]])
; CHECK: store double [[RESULT]], ptr [[OUT:%[0-9]+]]
; CHECK: load <2 x float>, ptr [[OUT]]
define spir_kernel void @k(ptr %p, <2 x float> %x) {
  %y = call spir_func <2 x float> @native(<2 x float> %x)
  store <2 x float> %y, ptr %p
  ret void
}

define double @native(double %x) {
  ret double %x
}

; A pointer to a function may have gone through the generic address space.
; CHECK-LABEL: @through_pointer
; CHECK: call double @native(double %x)
define double @through_pointer(double %x) {
  %y = call addrspace(4) double addrspacecast (ptr @native to ptr addrspace(4))(double %x)
  ret double %y
}
