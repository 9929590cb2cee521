BUILTIN VEC(ELEMENT) VEC(vload)(size_t offset, const SPACE ELEMENT *p) {
  p += offset * WIDTH;
#if WIDTH == 3
  // A vector of three has the size of four.
  return (VEC(ELEMENT))(p[0], p[1], p[2]);
#else
  return *(const SPACE UNALIGNED *)p;
#endif
}
