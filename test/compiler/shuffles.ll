; RUN: %compile-avx512 --passes=shuffles < %s | FileCheck %s

; Three registers take two shuffles.
; CHECK-LABEL: @every_third(
; CHECK: [[TWO:%[0-9]+]] = shufflevector <16 x i32> %{{[0-9]+}}, <16 x i32> %{{[0-9]+}}, <16 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21, i32 24, i32 27, i32 30,
; CHECK: shufflevector <16 x i32> [[TWO]], <16 x i32> %{{[0-9]+}}, <16 x i32> {{.*}}, i32 10, i32 17, i32 20, i32 23, i32 26, i32 29>
; CHECK-NEXT: ret
define <16 x i32> @every_third(<48 x i32> %x) {
  %r = shufflevector <48 x i32> %x, <48 x i32> undef, <16 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21, i32 24, i32 27, i32 30, i32 33, i32 36, i32 39, i32 42, i32 45>
  ret <16 x i32> %r
}

; What one shuffle interleaves and the next takes apart is never interleaved.
; CHECK-LABEL: @there_and_back(
; CHECK-NEXT: shufflevector <8 x i64> %b, <8 x i64> {{undef|poison}}, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
; CHECK-NEXT: ret
define <8 x i64> @there_and_back(<8 x i64> %a, <8 x i64> %b) {
  %both = shufflevector <8 x i64> %a, <8 x i64> %b, <16 x i32> <i32 0, i32 8, i32 1, i32 9, i32 2, i32 10, i32 3, i32 11, i32 4, i32 12, i32 5, i32 13, i32 6, i32 14, i32 7, i32 15>
  %r = shufflevector <16 x i64> %both, <16 x i64> undef, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  ret <8 x i64> %r
}
