BUILTIN void VEC(vstore)(VEC(ELEMENT) x, size_t offset, SPACE ELEMENT *p) {
  p += offset * WIDTH;
#if WIDTH == 3
  p[0] = x.x;
  p[1] = x.y;
  p[2] = x.z;
#else
  *(SPACE UNALIGNED *)p = x;
#endif
}
