#!/usr/bin/env python3
"""Times the half functions against stock pocl's float ones, or the common functions of float or
double against stock's own."""

import argparse
from contextlib import ExitStack
from statistics import geometric_mean, median
from subprocess import Popen

from runtimes import Runtime, add_runtime_options, chosen_runtimes, print_table

# Names by their arguments, which fp16/functions.c explains.
COMMON = {
    "x": "degrees radians sign",
    "x,y": "max min step",
    "x,y,z": "mix",
    "x,y,w": "clamp",
    "y,w,x": "smoothstep",
}
MATHS = {
    "x": "acos acospi asin asinh asinpi atanh cosh erf erfc exp exp10 exp2 expm1 fabs ilogb log1p"
    " logb sinh tanh",
    "w": "acosh atan atanpi cbrt ceil cos cospi floor lgamma log log10 log2 rint round rsqrt sin"
    " sinpi sqrt tan tanpi tgamma trunc",
    "x,y": "atan2 atan2pi copysign fdim fmax fmin hypot maxmag minmag nextafter pow powr",
    "w,y": "fmod remainder",
    "x,n": "ldexp pown rootn",
    "x,y,z": "fma mad",
    "w,&r": "fract modf sincos",
    "w,&k": "frexp lgamma_r",
    "w,y,&k": "remquo",
}
WIDTHS = {"scalar": 1, "8 wide": 8}


def calls(*tables: dict[str, str]) -> dict[str, str]:
    return {
        name: f"{name}({arguments})"
        for table in tables
        for arguments, names in table.items()
        for name in names.split()
    }


def ask(server: Popen[str], index: int, width: int) -> float:
    assert server.stdin and server.stdout
    print(index, width, file=server.stdin, flush=True)
    answer = server.stdout.readline()
    if not answer:
        raise SystemExit(server.wait() or 1)
    return float(answer)


def measure(
    turns: list[tuple[Runtime, str]], expressions: list[str], passes: int
) -> dict[str, list[list[list[float]]]]:
    """Nanoseconds an element, by width, expression, pass and turn."""
    with ExitStack() as stack:
        servers = [
            stack.enter_context(runtime.start("bench-functions", [type_, *expressions]))
            for runtime, type_ in turns
        ]
        return {
            label: [
                [[ask(server, index, width) for server in servers] for _ in range(passes)]
                for index in range(len(expressions))
            ]
            for label, width in WIDTHS.items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_runtime_options(parser)
    parser.add_argument("--type", choices=["half", "float", "double"], default="half")
    parser.add_argument("--times", action="store_true", help="nanoseconds an element, not ratios")
    parser.add_argument(
        "functions", nargs="*", help="names, or expressions such as 'x*y+z'; 'x' only copies"
    )
    args = parser.parse_args()
    known = calls(MATHS, COMMON)
    names = args.functions or sorted(known if args.type == "half" else calls(COMMON))

    stock, *others = chosen_runtimes(args)
    baseline = "float" if args.type == "half" else args.type
    turns = [(stock, baseline)] + [(runtime, args.type) for runtime in others]
    times = measure(turns, [known.get(name, name) for name in names], args.passes)

    heads, columns = [], []
    for turn, (runtime, _) in list(enumerate(turns))[0 if args.times else 1 :]:
        for label, rows in times.items():
            column = [
                median(run[turn] if args.times else run[0] / run[turn] for run in row)
                for row in rows
            ]
            heads.append(f"{runtime.name}, {label}")
            columns.append([*column, geometric_mean(column)])
    corner = "Nanoseconds an element" if args.times else f"Times stock's {baseline} speed"
    print_table(corner, heads, [*names, "geometric mean"], columns)


if __name__ == "__main__":
    main()
