"""Spoils one argument at a time. Each call must give CLBlast's code, and change nothing."""

from ctypes import c_float, c_int

import numpy as np
from drop_in import (
    CORRELATION,
    LEFT,
    NO,
    NON_UNIT,
    ROW_MAJOR,
    UPPER,
    dense,
    matrices,
    queue_pointer,
    status_of,
    vector,
)

INVALID_VALUE, INVALID_DIMENSION = -30, -1017
# Not a buffer, too small a buffer, and a bad leading dimension or increment.
CODES = {
    "a": (-1022, -1011, -1016),
    "b": (-1021, -1010, -1015),
    "c": (-1020, -1009, -1014),
    "x": (-1019, -1008, -1013),
    "y": (-1018, -1007, -1012),
    "z": (-2038, -2036, -2037),
    "r": (-2043, -2042),
}
OPERANDS = {name: matrices("S", ROW_MAJOR, NO, 2, 2) for name in "abc"}
OPERANDS |= {name: vector("S", 2, 1) for name in "xyz"} | {"r": dense("S", 5)}
WORDS = {"layout": ROW_MAJOR, "transpose": NO, "triangle": UPPER, "diagonal": NON_UNIT}
WORDS |= {"side": LEFT, "mode": CORRELATION, "scalar": c_float(2), "scalars": np.ones(1, "f4")}

# A capital is an output. After an operand, "." leaves out its step, and "*" lists its offsets.
SIGNATURES = {
    "Srotg": "R R R R",
    "Srotmg": "R R R r R",
    "Srot": "2 X Y scalar scalar",
    "Srotm": "2 X Y r",
    "Sswap": "2 X Y",
    "Sscal": "2 scalar X",
    "Scopy": "2 x Y",
    "Sdot": "2 R x y",
    "Snrm2": "2 R x",
    "Ssum": "2 R x",
    "iSamax": "2 R x",
    "Shad": "2 scalar x y scalar Z",
    "SaxpyBatched": "2 scalars x* Y* 1",
    "Sgemv": "layout transpose 2 2 scalar a x scalar Y",
    "Sgbmv": "layout transpose 2 2 1 1 scalar a x scalar Y",
    "Ssymv": "layout triangle 2 scalar a x scalar Y",
    "Sspmv": "layout triangle 2 scalar a. x scalar Y",
    "Stbmv": "layout triangle transpose diagonal 2 1 a X",
    "Strsv": "layout triangle transpose diagonal 2 a X",
    "Sger": "layout 2 2 scalar x y A",
    "Ssyr": "layout triangle 2 scalar x A",
    "Sspr2": "layout triangle 2 scalar x y A.",
    "Sgemm": "layout transpose transpose 2 2 2 scalar a b scalar C",
    "SgemmBatched": "layout transpose transpose 2 2 2 scalars a* b* scalars C* 1",
    "Ssymm": "layout side triangle 2 2 scalar a b scalar C",
    "Ssyrk": "layout triangle transpose 2 2 scalar a scalar C",
    "Ssyr2k": "layout triangle transpose 2 2 scalar a b scalar C",
    "Strmm": "layout side triangle transpose diagonal 2 2 scalar a B",
    "Strsm": "layout side triangle transpose diagonal 2 2 scalar a B",
    "Somatcopy": "layout transpose 2 2 scalar a B",
    "Sim2col": "mode 1 2 2 1 1 0 0 step step 1 1 a. B.",
    "Scol2im": "mode 1 2 2 1 1 0 0 step step 1 1 b. A.",
    "Sconvgemm": "mode 1 2 2 1 1 0 0 step step 1 1 1 1 a. b. C.",
}


def expand(word):
    """Yields each argument as its good value and a list of bad ones, with their codes."""
    if word.isdigit():
        yield int(word), []
    elif word == "step":
        yield 1, [(0, INVALID_DIMENSION)]
    elif word in WORDS:
        bad = {"scalar": [], "scalars": [None]}.get(word, [c_int(0), c_int(160)])
        yield WORDS[word], [(value, INVALID_VALUE) for value in bad]
    else:
        name = word[0].lower()
        buffer, offset, *step = OPERANDS[name].arguments
        yield buffer, [(None, CODES[name][0])]
        if "*" in word:
            offsets = np.array([offset], "u8")
            yield offsets, [(offsets + 99, CODES[name][1]), (None, INVALID_VALUE)]
        else:
            yield offset, [(99, CODES[name][1]), (2**63, CODES[name][0])]
        if step and "." not in word:
            too_short = [1] if name in "abc" else [0] * word[0].isupper()
            # The lines of a listed input may overlap.
            too_short *= word not in ("a*", "b*")
            yield step[0], [(99, CODES[name][1]), *((bad, CODES[name][2]) for bad in too_short)]


calls = wrong = 0
for name, signature in SIGNATURES.items():
    arguments = [argument for word in signature.split() for argument in expand(word)]
    arguments += [(queue_pointer, [(None, -36)]), (None, [])]
    good = [value for value, _ in arguments]
    for place, (_, faults) in enumerate(arguments):
        for bad, code in faults:
            got = status_of(name, *good[:place], bad, *good[place + 1 :])
            calls += 1
            if got != code:
                print(f"{name}, argument {place} = {bad}: status {got}, not {code}")
                wrong += 1
# Counted in reals, this offset would wrap round to 0.
x, result = OPERANDS["x"], OPERANDS["r"]
assert status_of("Scnrm2", 1, result.buffer, 2**63, *x.arguments, queue_pointer, None) == -2043
for operand in OPERANDS.values():
    operand.expect(operand.value)
print(calls, "calls,", wrong, "wrong")
