BUILTIN ELEMENT JOIN(FUNCTION, _explicit)(OBJECT p, OPERAND x, UNUSED memory_order order) {
  return UPDATE(p, x, order);
}

BUILTIN ELEMENT JOIN(FUNCTION, _explicit)(OBJECT p, OPERAND x, memory_order order,
                                          UNUSED memory_scope scope) {
  return JOIN(FUNCTION, _explicit)(p, x, order);
}

BUILTIN ELEMENT FUNCTION(OBJECT p, OPERAND x) {
  return JOIN(FUNCTION, _explicit)(p, x, SEQUENTIAL);
}
