// Without a suffix, a conversion to an integer truncates.
#define TO_WHOLE (ROUNDING_IS_DEFAULT ? TOWARD_ZERO : ROUNDING)

BUILTIN VEC(TO) CONVERT_TO(TO, )(VEC(ELEMENT) x) { return CONVERT(TO, whole(x, TO_WHOLE)); }

BUILTIN VEC(TO) CONVERT_TO(TO, _sat)(VEC(ELEMENT) x) { return saturated(whole(x, TO_WHOLE)); }
