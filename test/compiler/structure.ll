; for (;;) if (c) { ballot(); break; }   ballot();
; The first call stands in the loop statement, so it gets a false edge back. The second does not.
; RUN: %compile --passes=structure < %s | FileCheck %s
; CHECK: call <4 x i32> @_Z16sub_group_balloti
; CHECK-NEXT: [[ZERO:%[0-9]+]] = call i32 @demicl.zero()
; CHECK-NEXT: [[NEVER:%[0-9]+]] = icmp ne i32 [[ZERO]], 0
; CHECK-NEXT: br i1 [[NEVER]], label %top,
; CHECK: %after = call
; CHECK-NEXT: ret void
define spir_kernel void @k(ptr %p) !dbg !3 {
entry:
  br label %top
top:
  %c = load volatile i1, ptr %p, !dbg !6
  br i1 %c, label %leave, label %again, !dbg !6
again:
  br label %top, !llvm.loop !8
leave:
  %inside = call <4 x i32> @_Z16sub_group_balloti(i32 1), !dbg !6
  br label %end
end:
  %after = call <4 x i32> @_Z16sub_group_balloti(i32 1), !dbg !7
  ret void
}

declare <4 x i32> @_Z16sub_group_balloti(i32)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cl", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = distinct !DILexicalBlock(scope: !3, file: !1, line: 2)
!6 = !DILocation(line: 2, scope: !5)
!7 = !DILocation(line: 3, scope: !3)
!8 = distinct !{!8, !7}

; The pass that follows drops the debug information, unless it was asked for.
; RUN: %compile --passes=strip < %s | not grep DILocation
; RUN: %compile --passes=strip --debug-info < %s | grep DILocation

; RUN: %compile --passes=cpu < %s | grep '"target-cpu"="haswell"'
