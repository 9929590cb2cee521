// The exponential, the logarithm and the sine, each from a table of 16 and a short series.
// utils/doubles.sollya derives the bounds of their errors.

// The exact value is within `error` of the pair, even after its low part is rounded once more.
typedef struct {
  pairn value;
  doublen error;
} VEC(estimate);
#define estimaten VEC(estimate)

#define TABLE_PAIR(name, row) pair_of(entry(name##_high, row), entry(name##_low, row))

// 2^k, where only the low 12 bits of k count.
HELPER doublen two_to(ulongn k) { return power_of_two(AS(double, k)); }

// x + c x^3 + x^5 Q(x^2), for an x below 1/16 with a low part of a few ulps. Only the last term is
// not in pairs, so it bounds the error.
HELPER estimaten odd_series(pairn x, pairn z, constant double *c, doublen q, double error) {
  pairn cube = multiply(z, x), value = exact_step(cube.hi, SPLAT(double, c[0]), x.hi);
  doublen rest = cube.hi * (z.hi * q + c[1]), small = cube.lo * c[0] + x.lo;
  return (estimaten){{value.hi, rest + (value.lo + small)}, ABS(rest) * error};
}

#define ODD_SERIES(x, z, name)                                                                     \
  odd_series(x, z, name##_cubic, SERIES((z).hi, name##_terms), name##_error)

// ---- e^x is 2^(n/16) e^r ----

typedef struct {
  // n + DOUBLE_ROUNDER
  doublen shifted;
  pairn r;
} VEC(octaves);

// For |x| up to 750, with a low part of a few ulps. That of r may be up to 2^-27.
HELPER VEC(octaves) in_steps(pairn x) {
  doublen shifted = x.hi * (16 * M_LOG2E) + DOUBLE_ROUNDER, n = shifted - DOUBLE_ROUNDER;
  return (VEC(octaves)){
      shifted, {exact_mul_add(n, SPLAT(double, -exp_step[0]), x.hi), x.lo - n * exp_step[1]}};
}

HELPER VEC(octaves) reduce_for_exp(pairn x) {
  VEC(octaves) parts = in_steps(x);
  return (VEC(octaves)){parts.shifted, normalised(parts.r)};
}

HELPER VEC(octaves) reduce_for_exp(doublen x) { return reduce_for_exp(pair_of(x, -0.0)); }

// Beyond that range, nothing changes any more.
HELPER VEC(octaves) reduce_any_for_exp(pairn x) {
  return reduce_for_exp(pair_of(within(x.hi, 750.0), ABS(x.hi) < 750 ? x.lo : SPLAT(double, 0)));
}

// The k of the scale 2^k, in its low bits.
HELPER ulongn scale_of(VEC(octaves) x) { return AS(ulong, x.shifted) >> 4; }

// `head` + 2^(n/16 - k) (e^r - 1), where the head is 0 or the larger.
HELPER estimaten exp_after(pairn head, VEC(octaves) x) {
  pairn r = x.r, first = exact_step(0.5 * r.hi, r.hi, r.hi), power = TABLE_PAIR(exp, x.shifted);
  doublen cube = r.hi * (r.hi * r.hi), small = r.lo * first.hi + (first.lo + r.lo);
  pairn value =
      exact_step(power, pair_of(first.hi, cube * SERIES(r.hi, near_exp_terms) + small), head);
  return (estimaten){value, ABS(cube) * near_exp_error + ABS(value.hi) * exp_step_error};
}

// e^x / 2^k
HELPER estimaten exp_significand(VEC(octaves) x) {
  return exp_after(TABLE_PAIR(exp, x.shifted), x);
}

// ---- x is 2^e c (2 + s) / (2 - s), where c has five bits. ln x = e ln 2 + ln c + s + s^3/12...
// ----

typedef struct {
  doublen e, c;
  pairn s;
} VEC(factors);

// x is 2^e (c + f). Its s is still f.
HELPER VEC(factors) split_at_node(doublen x) {
  ulongn node = (AS(ulong, x) + (1UL << 47)) >> 48 << 48;
  doublen e, c = split_normal(AS(double, node), 1.0, &e);
  doublen m = AS(double, AS(ulong, x) - node + AS(ulong, c));
  return (VEC(factors)){e, c, {m - c, -0.0}};
}

HELPER VEC(factors) with_ratio(VEC(factors) x, bool has_low_part) {
  doublen half_f = 0.5 * x.s.hi, inverse = 1 / (x.c + half_f), s = x.s.hi * inverse;
  doublen rest = residual(residual(x.s.hi, s, x.c), s, half_f) +
                 x.s.lo * (has_low_part ? 1 - 0.5 * s : SPLAT(double, 1));
  return (VEC(factors)){x.e, x.c, {s, rest * inverse}};
}

HELPER VEC(factors) reduce_for_log(doublen x) {
  VEC(factors) parts = split_at_node(x < DBL_MIN ? x * 0x1p64 : x);
  parts.e = x < DBL_MIN ? parts.e - 64 : parts.e;
  return with_ratio(parts, false);
}

// For a normal x, with a low part of a few ulps, and none beyond 2^±1000.
HELPER VEC(factors) reduce_for_log(pairn x) {
  VEC(factors) parts = split_at_node(x.hi);
  parts.s = ordered_sum(parts.s.hi, x.lo * power_of_two(DOUBLE_ROUNDER - within(parts.e, 1000.0)));
  return with_ratio(parts, true);
}

// The high parts are multiples of 2^-42, so their sum is exact.
HELPER pairn log_of_node(VEC(factors) x) {
  pairn node = TABLE_PAIR(log, AS(ulong, x.c) >> 48);
  return pair_of(x.e * ln_2_pieces[0] + node.hi, x.e * ln_2_pieces[1] + node.lo);
}

HELPER estimaten log_of(VEC(factors) x) {
  pairn node = log_of_node(x), value = ordered_sum(node.hi, x.s.hi);
  doublen z = x.s.hi * x.s.hi, cube = x.s.hi * z;
  value.lo = cube * SERIES(z, near_log_terms) + (x.s.lo * (0.25 * z + 1) + (node.lo + value.lo));
  return (estimaten){value, ABS(cube) * near_log_error + ABS(value.hi) * log_node_error};
}

// Within exponent_log_error of itself, for use as an exponent.
HELPER pairn long_log_of(VEC(factors) x) {
  pairn z = square(x.s);
  return normalised(ordered_add(log_of_node(x), ODD_SERIES(x.s, z, long_log).value));
}

// ---- An angle is n pi/32 + r ----

typedef struct {
  // n + DOUBLE_ROUNDER
  doublen shifted;
  pairn r;
  // Of r.
  doublen error;
} VEC(turn);

HELPER VEC(turn) reduce_half_turns(doublen a) {
  a = beyond_turns(a);
  doublen shifted = exact_mul_add(a, SPLAT(double, 32), DOUBLE_ROUNDER);
  doublen rest = exact_mul_add(shifted - DOUBLE_ROUNDER, SPLAT(double, -1.0 / 32), a);
  return (VEC(turn)){shifted, multiply(PAIR(half_turn), rest), 0};
}

// Of the angle plus so many right angles.
HELPER estimaten sine_of(VEC(turn) x, int right_angles) {
  ulongn n = AS(ulong, x.shifted), quadrant = (n >> 4) + right_angles;
  pairn sine = TABLE_PAIR(sin, n), cosine = TABLE_PAIR(cos, n), z = square(x.r);
  intn is_turned = CONVERT(int, (quadrant & 1) != 0);
  pairn height = choose(is_turned, cosine, sine), slope = choose(is_turned, negated(sine), cosine);
  pairn sag = pair_of(-0.5 * z.hi, z.hi * z.hi * SERIES(z.hi, near_cos_terms) - 0.5 * z.lo);
  pairn value =
      exact_step(height, sag, exact_step(slope, ODD_SERIES(x.r, z, near_sin).value, height));
  doublen sign = AS(double, quadrant >> 1 << 63);
  return (estimaten){{times_sign(value.hi, sign), times_sign(value.lo, sign)},
                     ABS(value.hi) * sine_error + x.error};
}
