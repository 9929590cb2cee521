// abs and abs_diff give unsigned results with the top bit set, also where a kernel compares them.
//
// RUN: check() { %run run-kernel --options "-DS=$1 -DN=$2 -DLEAST=$3" %s check u32:1=0; }
// RUN: check char 16 CHAR_MIN | FileCheck %s
// RUN: check short 3 SHRT_MIN | FileCheck %s
// RUN: check int 4 INT_MIN | FileCheck %s
// RUN: check long 2 LONG_MIN | FileCheck %s
// CHECK: 0: 000000ff
#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
typedef JOIN(u, S) U;
typedef JOIN(S, N) signed_vector;

kernel void check(global uint *results) {
  S zero = *results, least = LEAST + zero, most = ~least;
  U top = least, ones = -1;
  bool are_right[] = {abs(least) > (U)most,
                      abs(least) / 2 == top / 2,
                      abs((signed_vector)least).s1 == top,
                      abs((S)(zero - 5)) == 5 && abs(top) == top,
                      abs_diff(least, zero) > (U)most,
                      abs_diff(most, least) == ones,
                      abs_diff((signed_vector)least, (signed_vector)most).s0 / 2 == ones / 2,
                      abs_diff((U)1, ones) == ones - 1};
  for (int i = 0; i < 8; i++)
    *results |= are_right[i] << i;
}
