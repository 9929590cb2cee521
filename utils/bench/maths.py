#!/usr/bin/env python3
"""Times the float and double maths functions on stock pocl, demicl and Intel's CPU runtime."""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median

from plot import draw_dots
from runtimes import Runtime, add_runtime_options, chosen_runtimes, print_table

# Calls, by the range of x and y.
CALLS = {
    (-10, 10): "exp(x) exp2(x) exp10(x) expm1(x) sinh(x) cosh(x) tanh(x) asinh(x) sin(x) cos(x)"
    " tan(x) sincos(x,&r)+r sinpi(x) cospi(x) tanpi(x) atan(x) atanpi(x) atan2(x,y) atan2pi(x,y)"
    " cbrt(x) hypot(x,y) pown(x,n) fmod(x,y) remainder(x,y)",
    (0.01, 20): "log(x) log2(x) log10(x) log1p(x) pow(x,y) powr(x,y) rootn(x,n) sqrt(x) rsqrt(x)"
    " lgamma(x) tgamma(x)",
    (-1, 1): "asin(x) acos(x) asinpi(x) acospi(x) atanh(x)",
    (1, 20): "acosh(x)",
    (-4, 4): "erf(x) erfc(x)",
}
# Memory bounds these on any good runtime, so a second mean leaves them out. logb is missing,
# as Intel's runtime cannot build it under -cl-fast-relaxed-math.
SIMPLE = (
    "ceil(x) copysign(x,y) fabs(x) fdim(x,y) floor(x) fma(x,y,x) fmax(x,y) fmin(x,y) fract(x,&r)+r"
    " frexp(x,&n) ldexp(x,n) maxmag(x,y) modf(x,&r)+r nextafter(x,y) rint(x) round(x) trunc(x)"
)
KINDS = {"float": "", "double": "", "relaxed": "-cl-fast-relaxed-math"}
# The gamma functions are scalar in Intel's runtime, and would flatter a mean.
GAMMAS = {"lgamma", "tgamma"}

# Nanoseconds an element, by column and function.
Times = dict[str, dict[str, float]]
# Gives a call's range and form of arguments, as math/runner.c reads them.
Arguments = Callable[[str], tuple[float, float, str]]


def name_of(call: str) -> str:
    return call.partition("(")[0]


RANGES = {call: ends for ends, calls in CALLS.items() for call in calls.split()}
RANGES |= dict.fromkeys(SIMPLE.split(), (-10, 10))
SIMPLE_NAMES = {name_of(call) for call in SIMPLE.split()}
ARGUMENTS: dict[str, Arguments] = {
    "random": lambda call: (*RANGES[call], "reals"),
    "integers": lambda call: (*RANGES[call], "integers"),
    "zeros": lambda _: (0, 0, "reals"),
    "powers": lambda _: (2, 10, "powers"),
    "to 1e9": lambda _: (-1e9, 1e9, "reals"),
}


def kernel_source(call: str, element: str, width: int) -> str:
    real, whole = (f"{type_}{width if width > 1 else ''}" for type_ in (element, "int"))
    return (
        f"kernel void time_{name_of(call)}(global const {real} *xs, global const {real} *ys,\n"
        f"    global const {whole} *ns, global {real} *out) {{\n"
        f"  size_t i = get_global_id(0);\n  {real} x = xs[i], y = ys[i], r;\n  {whole} n = ns[i];\n"
        f"  out[i] = {call};\n}}\n"
    )


def ask(process: subprocess.Popen[str], call: str, arguments: str) -> float:
    assert process.stdin
    assert process.stdout
    print(f"time_{name_of(call)}", *ARGUMENTS[arguments](call), file=process.stdin, flush=True)
    return float(process.stdout.readline())


def measure(runtimes: list[Runtime], kind: str, width: int, args: argparse.Namespace) -> Times:
    calls = [call for call in RANGES if not args.functions or name_of(call) in args.functions]
    element = "double" if kind == "double" else "float"
    with tempfile.NamedTemporaryFile("w", suffix=".cl") as source:
        source.writelines(kernel_source(call, element, width) for call in calls)
        source.flush()
        arguments = [element, str(width), str(args.elements), source.name, KINDS[kind]]
        processes = {runtime.name: runtime.start("bench-math", arguments) for runtime in runtimes}
        columns = (
            {label: (processes["demicl"], label) for label in ARGUMENTS}
            if args.special
            else {name: (process, "random") for name, process in processes.items()}
        )
        # A pass takes every function, so that a slow spell spoils only one figure of each.
        passes = [
            {
                (name, call): ask(process, call, label)
                for call in calls
                for name, (process, label) in columns.items()
            }
            for _ in range(args.passes)
        ]
        for process in processes.values():
            process.communicate()
    return {
        name: {name_of(call): median(each[name, call] for each in passes) for call in calls}
        for name in columns
    }


def compare_runtimes(title: str, times: Times) -> None:
    for other in times if "demicl" in times else []:
        if other == "demicl":
            continue
        speeds = {name: times[other][name] / ours for name, ours in times["demicl"].items()}
        worst = min(speeds, key=speeds.__getitem__)
        hard = [speeds[name] for name in speeds.keys() - SIMPLE_NAMES - GAMMAS] or [1.0]
        print(
            f"{title} against {other}: geometric mean {geometric_mean(speeds.values()):.2f},"
            f" without the simple and gamma functions {geometric_mean(hard):.2f};"
            f" worst {worst} {speeds[worst]:.2f}"
        )


def compare_arguments(title: str, times: Times) -> None:
    for label in list(times)[1:]:
        ratios = {name: times[label][name] / usual for name, usual in times["random"].items()}
        worst = max(ratios, key=ratios.__getitem__)
        print(f"{title}, {label}: at most {ratios[worst]:.1f} times as long as random, in {worst}")


def report(title: str, times: Times, is_special: bool) -> None:
    names = list(next(iter(times.values())))
    columns = [[1000 * time for time in each.values()] for each in times.values()]
    print_table(f"{title}, ps", list(times), names, columns)
    (compare_arguments if is_special else compare_runtimes)(title, times)
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_runtime_options(parser)
    parser.add_argument("--only", nargs="+", type=str.lower, choices=["stock", "demicl", "intel"])
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--widths", nargs="+", type=int, choices=[1, 2, 4, 8, 16], default=[1, 8])
    parser.add_argument(
        "--functions", nargs="+", choices=[name_of(call) for call in RANGES], metavar="NAME"
    )
    parser.add_argument("--elements", type=int, default=1 << 18)
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the first width as SVG")
    parser.add_argument(
        "--special", action="store_true", help="time demicl on integers, zeros and the like"
    )
    args = parser.parse_args()
    only = ["demicl"] if args.special else args.only
    runtimes = [each for each in chosen_runtimes(args) if not only or each.name.lower() in only]
    panels: dict[str, Times] = {}
    for kind in args.kinds:
        for width in args.widths:
            times = measure(runtimes, kind, width, args)
            report(f"{kind} {width} wide", times, args.special)
            panels.setdefault(kind, times)
    if args.plot:
        args.plot.write_text(draw_dots(panels, "ns an element"))


if __name__ == "__main__":
    main()
