// Reads WIDTH halves and no other byte, from an address aligned to a half only.
HELPER VEC(ushort) VEC(load_lanes)(const SPACE half *p) {
#if WIDTH == 3
  typedef uint pair __attribute__((aligned(2)));
  ushort8 lanes = as_ushort8((uint4)(*(const SPACE pair *)p, 0, 0, 0));
  lanes.s2 = ((const SPACE ushort *)p)[2];
  return lanes.s012;
#else
  typedef VEC(ushort) lanes __attribute__((aligned(2)));
  return *(const SPACE lanes *)p;
#endif
}
