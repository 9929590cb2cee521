// With a constant mask this folds into one shuffle. With any other, host/compiler finds it again.
BUILTIN VEC(ELEMENT) shuffle(SOURCE(ELEMENT) x, VEC(UNSIGNED_OF(ELEMENT)) mask) {
  VEC(ELEMENT) result = 0;
  mask &= (UNSIGNED_OF(ELEMENT))(SOURCE_WIDTH - 1);
#pragma clang loop unroll(full)
  for (int i = 0; i < WIDTH; i++)
    result[i] = x[mask[i]];
  return result;
}

BUILTIN VEC(ELEMENT) shuffle2(SOURCE(ELEMENT) x, SOURCE(ELEMENT) y,
                              VEC(UNSIGNED_OF(ELEMENT)) mask) {
  const UNSIGNED_OF(ELEMENT) second = SOURCE_WIDTH;
  return (mask & second) == second ? shuffle(y, mask) : shuffle(x, mask);
}
