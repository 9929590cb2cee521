BUILTIN VEC(TO) CONVERT_TO(TO, )(VEC(ELEMENT) x) { return rounded(x, ROUNDING); }
