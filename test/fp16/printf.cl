// printf takes halves, alone and in vectors, among other arguments.
// VARIANTS: sse2 avx2
// RUN: %run run-kernel %s print u16=0x3c00 | FileCheck %s --strict-whitespace --match-full-lines
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void print(half one) {
  half16 v = one * (half16)(0.5h, -1.5h, 2.5h, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, HALF_MAX);
  half4 odd = one * (half4)(1 / 0.0h, -1 / 0.0h, nan((ushort)0), 0x1p-24h);

  // CHECK:-1.500000 0x1.2p+1
  printf("%f %a\n", v.y, v.y * v.y);
  // CHECK-NEXT:0.500000,-1.500000 2
  printf("%v2hf %d\n", v.s01, 2);
  // CHECK-NEXT:5.00e-01,-1.50e+00,2.50e+00 3
  printf("%.2v3he %d\n", v.s012, 3);
  // CHECK-NEXT:0x1p-1,-0x1.8p+0,0x1.4p+1,0x1.8p+1 4
  printf("%v4ha %d\n", v.s0123, 4);
  // CHECK-NEXT:8,9,10,11,12,13,14,65504 8
  printf("%v8hg %d\n", v.hi, 8);
  // CHECK-NEXT:0.5,-1.5,2.5,3,4,5,6,7,8,9,10,11,12,13,14,65504 16
  printf("%v16hg %d\n", v, 16);

  // CHECK-NEXT:[  +0.5,  -1.5] [0.50  ,-1.50 ] [0000.5,-001.5] [ 3., 4.]
  printf("[%+6.1v2hf] [%-6.2v2hf] [%06.1v2hf] [% #.0v2hf]\n", v.s01, v.s01, v.s01, v.s34);
  // CHECK-NEXT:inf,-inf,nan,5.96046e-08 INF,-INF,NAN,5.96046E-08
  printf("%v4hg %v4hG\n", odd, odd);
  // CHECK-NEXT:0.5,-1.5 5.0E-01,-1.5E+00 0X1P-1,-0X1.8P+0
  printf("%.1v2hF %.1v2hE %v2hA\n", v.s01, v.s01, v.s01);

  // CHECK-NEXT:100% of %v4hf, in more plain text than goes to the formatter in one piece of a format: text 7,8 3,4 0.25 1,2 c
  printf("100%% of %%v4hf, in more plain text than goes to the formatter in one piece of a format: "
         "%s %v2hd %v2hg %g %v2hlg %c\n",
         "text", (short2)(7, 8), v.s34, 0.25, (float2)(1, 2), 'c');

  // More arguments than there are registers, of either kind.
  // CHECK-NEXT:3,4 4,5 5,6 6,7 7,8 8,9 9
  printf("%v2hg %v2hg %v2hg %v2hg %v2hg %v2hg %d\n", v.s34, v.s45, v.s56, v.s67, v.s78, v.s89, 9);
  // CHECK-NEXT:1 2 3 4 5 6 7 3,4,5,6 4,5,6 8,9,10,11,12,13,14,65504 65504,14,13,12,11,10,9,8,7,6,5,4,3,2.5,-1.5,0.5 8
  printf("%g %g %g %g %g %g %g %v4hg %v3hg %v8hg %v16hg %g\n", 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0,
         v.s3456, v.s456, v.hi, v.sfedcba9876543210, 8.0);
  // CHECK-NEXT:1 2 3,4 5,6 e 1 2 3 4 5 6 7 8 8,9,10,11 4,5,6 9
  printf("%d %ld %v2hg %v2hhd %c %g %g %g %g %g %g %g %g %v4hg %v3hg %d\n", 1, 2L, v.s34,
         (char2)(5, 6), 'e', 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, v.s89ab, v.s456, 9);

  // CHECK-NEXT:3,4 returns 0
  printf("returns %d\n", printf("%v2hg ", v.s34));
}
