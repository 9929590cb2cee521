// printf takes vectors that are wider than a register, among other arguments.
// VARIANTS: sse2 avx2 avx512
// RUN: %run run-kernel --global 1 %s print f32=1.5 | FileCheck %s --strict-whitespace
kernel void print(float x) {
  // CHECK: 7 1.5,1.5,1.5,1.5,1.5,1.5,1.5,3.0 100% 2,2 +1.50,+1.50,+1.50 end
  printf("%d %.1v8hlf 100%% %v2hhd %+.2v3lf %s\n", 7, (float8)((float4)x, (float3)x, 2 * x),
         (char2)2, (double3)x, "end");
  // CHECK-NEXT: {{(-3,){15}-3 (fffd,){15}fffd (4294967296,){3}4294967296 (1.5,){15}1.5$}}
  printf("%v16hd %v16hx %v4ld %v16hlg\n", (short16)-3, (short16)-3, (long4)1 << 32, (float16)x);
}
