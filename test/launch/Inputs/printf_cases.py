"""printf_cases.py SOURCE EXPECTED: writes a kernel that prints each type in each width."""

import sys
from pathlib import Path

INTEGERS = {"char": ("hh", 8), "short": ("h", 16), "int": ("hl", 32), "long": ("l", 64)}
REALS = {"half": "h", "float": "hl", "double": "l"}
calls = []


def add(kind, length, width, head, letter, values):
    vector = f"v{width}{length}" if width > 1 else length.replace("hl", "")
    suffix = {"u": "UL", "f": ""}.get(letter, "L") if kind not in REALS else ""
    listed = ", ".join(f"({kind})({value}{suffix} + zero)" for value in values)
    argument = f"({kind}{width})({listed})" if width > 1 else listed
    expected = ",".join(f"%{head}{letter}" % value for value in values)
    calls.append((f"%d %{head}{vector}{letter} %s", f'7, {argument}, "end"', f"7 {expected} end"))


for width in (1, 2, 3, 4, 8, 16):
    for kind, (length, bits) in INTEGERS.items():
        add(kind, length, width, "+5", "d", [1 - 2 ** (bits - 1) + 9 * i for i in range(width)])
        add("u" + kind, length, width, "", "u", [2**bits - 1 - i for i in range(width)])
    for (kind, length), letter in zip(REALS.items(), "feg"):
        add(
            kind,
            length if width > 1 else "",
            width,
            ".3",
            letter,
            [i - 2.625 for i in range(width)],
        )

calls += [
    ("%#x %#o %X %i %c %%", "255, 8, 171, -1, 'z'", "0xff 010 AB -1 z %"),
    ("[%-6s] [%.2s] [%06.1f]", '"ab", "abc", 2.25f + zero', "[ab    ] [ab] [0002.2]"),
    ("%a %E %G", "1.5 + zero, 1e100, 1e-10", "0x1.8p+0 1.000000E+100 1E-10"),
    ("%f %F %f", "INFINITY, -INFINITY, NAN", "inf -INF nan"),
]
body = "".join(f'  printf("{text}\\n", {arguments});\n' for text, arguments, _ in calls)
pragma = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
Path(sys.argv[1]).write_text(f"{pragma}kernel void k(int zero) {{\n{body}}}\n")
Path(sys.argv[2]).write_text("".join(f"{expected}\n" for *_, expected in calls))
