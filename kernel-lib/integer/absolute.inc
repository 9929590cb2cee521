BUILTIN VEC(UNSIGNED) abs_diff(VEC(INTEGER) x, VEC(INTEGER) y) {
  VEC(INTEGER) high = (VEC(INTEGER))(x > y ? x : y), low = (VEC(INTEGER))(x > y ? y : x);
  return (VEC(UNSIGNED))(AS(UNSIGNED, high) - AS(UNSIGNED, low));
}

BUILTIN VEC(UNSIGNED) abs(VEC(INTEGER) x) {
  VEC(UNSIGNED) negative = (VEC(UNSIGNED))-AS(UNSIGNED, x);
  return x < SPLAT(INTEGER, 0) ? negative : AS(UNSIGNED, x);
}
