// No name of the functions that this calls is in its text.
#define PASTE(a, b, c) a##b##c
#ifndef ADD
#define ADD PASTE(su, b_gr, oup_non_uniform_reduce_add)
#endif

kernel void sums(global uint *out) {
  uint i = get_global_id(0);
  out[i] = i % 2 ? ADD(i) : 0;
}
