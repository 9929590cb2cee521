// The tables of the float functions are short enough for AVX2's permutations.
//
// REQUIRES: variants
// VARIANTS: avx2
// RUN: demicl compile -S --variant avx2 %s | FileCheck %s --implicit-check-not=vgather --implicit-check-not=vinsertps
// CHECK: vperm{{d|ps}}
kernel void looks_up(global float *x) {
  size_t i = get_global_id(0);
  x[i] = exp(log(atan(x[i])));
}

kernel void looks_up_in_vectors(global float8 *x) {
  size_t i = get_global_id(0);
  x[i] = erf(asin(x[i]));
}
