IMPORTED ushortn NAME(shuffle)(SOURCE(ushort) x, ushortn mask);
BUILTIN halfn NAME(shuffle)(SOURCE(half) x, ushortn mask) {
  return AS(half, NAME(shuffle)(SOURCE(as_ushort)(x), mask));
}

IMPORTED ushortn NAME(shuffle2)(SOURCE(ushort) x, SOURCE(ushort) y, ushortn mask);
BUILTIN halfn NAME(shuffle2)(SOURCE(half) x, SOURCE(half) y, ushortn mask) {
  return AS(half, NAME(shuffle2)(SOURCE(as_ushort)(x), SOURCE(as_ushort)(y), mask));
}
