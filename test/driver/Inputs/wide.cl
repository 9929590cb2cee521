// Wide vectors, which each CPU passes in its own way, through calls that stay calls.
typedef struct {
  float8 only;
} wrapped;

__attribute__((noinline)) float16 scale(float16 x, wrapped by);

#ifndef CALLER
__attribute__((noinline)) float16 scale(float16 x, wrapped by) {
  return x * (float16)(by.only, by.only);
}
#endif

#ifndef CALLEE
kernel void wide(global float *p) {
  float16 x = scale(fabs(vload16(0, p)), (wrapped){vload8(0, p)});
  vstore16(convert_float16(convert_int16(hypot(x, 0) + sqrt(x))), 0, p);
}
#endif

// For 1, 2 and then threes:
// CHECK: 0: 40000000 40c00000{{( 41400000){6} }}40800000 41000000{{( 41400000){6}$}}
