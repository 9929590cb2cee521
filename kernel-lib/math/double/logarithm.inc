// Logarithms and inverse hyperbolic functions.

BUILTIN doublen log(doublen x) {
  return with_log_limits(rounded(log_of(reduce_for_log(x)), hard_log, x), x);
}

BUILTIN doublen log2(doublen x) {
  return with_log_limits(rounded(times_constant(log_of(reduce_for_log(x)), log2_e), hard_log2, x),
                         x);
}

BUILTIN doublen log10(doublen x) {
  return with_log_limits(rounded(times_constant(log_of(reduce_for_log(x)), log10_e), hard_log10, x),
                         x);
}

BUILTIN doublen log1p(doublen x) {
  doublen value = rounded(log_of(reduce_for_log(sum(SPLAT(double, 1), x))), hard_log1p, x);
  return ABS(x) < 0x1p-60 ? x : with_log_limits(value, 1 + x);
}

// The argument is only within PAIR_ERROR, and its logarithm may be as small as TINY.
HELPER estimaten log_of_inexact(VEC(factors) x) { return less_sure(log_of(x), PAIR_ERROR / TINY); }

// ln(a + sqrt(a^2 + addend)), which for a large `a` is ln 2a.
HELPER estimaten log_with_root(doublen a, double addend) {
  pairn square = product(a, a), radicand = normalised(add(square, SPLAT(double, addend)));
  pairn argument = add(square_root(radicand), a);
  VEC(factors) parts = reduce_for_log(choose(a < 0x1p40, argument, pair_of(a, 0)));
  parts.e += a < 0x1p40 ? SPLAT(double, 0) : SPLAT(double, 1);
  return log_of_inexact(parts);
}

BUILTIN doublen asinh(doublen x) {
  doublen a = ABS(x);
  return a < INFINITY ? odd_unless_tiny(rounded(log_with_root(a, 1), hard_asinh, a), x) : x;
}

BUILTIN doublen acosh(doublen x) {
  return with_acosh_limits(rounded(log_with_root(x, -1), hard_acosh, x), x);
}

BUILTIN doublen atanh(doublen x) {
  doublen one = 1, a = ABS(x);
  pairn ratio = divide(ordered_sum(one, a), ordered_sum(one, -a));
  doublen value = 0.5 * rounded(log_of_inexact(reduce_for_log(ratio)), hard_twice_atanh, a);
  return with_atanh_limits(a < TINY ? a : value, x);
}
