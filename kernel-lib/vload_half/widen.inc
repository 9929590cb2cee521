// Returns its argument, at no cost but in the eyes of LLVM's vectorisers. They price a conversion
// of four lanes at 1 and of eight at 22, and so would take work-items four at a time, or on
// pocl 3.1 pair two operands and then leave the work-items scalar. Six rotations cost them 24 in
// any vector, which outweighs both. They make one full turn, so the code generator removes them.
HELPER VEC(ushort) with_ballast(VEC(ushort) bits) {
#if WIDTH == 1 && defined(__F16C__)
#pragma clang loop unroll(full)
  for (int i = 0; i < 6; i++)
    bits = __builtin_rotateleft16(bits, i < 4 ? 3 : 2);
#endif
  return bits;
}

#if HAS_HALF_CONVERSION
#include "vload_half/widen_hardware.inc"
#else
#include "vload_half/widen_portable.inc"
#endif

#if WIDTH == 2 && HAS_HALF_CONVERSION
// pocl vectorises only a loop without vectors in it. Held in an integer, a pair allows that.
HELPER ulong widen_pair(uint pair) {
  ulong low = as_uint(widen_lanes((ushort)pair));
  ulong high = as_uint(widen_lanes((ushort)(pair >> 16)));
  return low | high << 32;
}

HELPER float2 widen(ushort2 bits) { return as_float2(widen_pair(as_uint(bits))); }
#else
HELPER VEC(float) widen(VEC(ushort) bits) { return widen_lanes(bits); }
#endif
