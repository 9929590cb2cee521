// A rare path does not keep a kernel scalar, and only the option brings in the short forms.
//
// RUN: demicl compile --variant %any-variant --explain %s 2>&1 | FileCheck %s
// CHECK: floats: {{[0-9]+}} lanes
// CHECK: doubles: {{[0-9]+}} lanes
//
// RUN: demicl compile --variant %any-variant %s -o %t.bc
// RUN: %llvm-nm %t.bc | FileCheck %s --check-prefix=EXACT
// EXACT: accurate_pow
//
// RUN: demicl compile --variant %any-variant -cl-fast-relaxed-math %s -o %t.bc
// RUN: %llvm-nm %t.bc | FileCheck %s --check-prefix=RELAXED --implicit-check-not=accurate_
// RELAXED: floats
kernel void floats(global float *x) {
  size_t i = get_global_id(0);
  x[i] = pow(exp(x[i]), sin(x[i])) + fmod(x[i], 3);
}

kernel void doubles(global double *x) {
  size_t i = get_global_id(0);
  x[i] = atan2(cos(x[i]), erf(x[i]));
}
