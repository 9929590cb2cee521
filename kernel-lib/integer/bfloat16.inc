// To nearest even. A NaN keeps its sign and its upper bits, and becomes quiet.
BUILTIN VEC(ushort) JOIN3(VEC(intel_convert_bfloat16), _as_, VEC(ushort))(VEC(float) x) {
  VEC(uint) bits = AS(uint, x), rounded = bits + 0x7fff + (bits >> 16 & 1),
            quiet = bits | FLOAT_QUIET;
  return CONVERT(ushort, ((bits & FLOAT_MAGNITUDE) > FLOAT_INFINITY ? quiet : rounded) >> 16);
}

BUILTIN VEC(float) JOIN3(VEC(intel_convert_as_bfloat16), _, VEC(float))(VEC(ushort) x) {
  return AS(float, CONVERT(uint, x) << 16);
}

// SPIR-V's integers have no sign, and its translator calls this.
BUILTIN VEC(float) JOIN3(VEC(intel_convert_as_bfloat16), _, VEC(float))(VEC(short) x) {
  return JOIN3(VEC(intel_convert_as_bfloat16), _, VEC(float))(AS(ushort, x));
}
