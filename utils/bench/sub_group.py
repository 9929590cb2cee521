#!/usr/bin/env python3
"""Times sub-group kernels in nanoseconds a work-item, and checks their results."""

import argparse
import subprocess
from statistics import median

from runtimes import Runtime, add_runtime_options, chosen_runtimes

KERNELS = ["reduce", "scan", "butterfly", "group_reduce", "dot_product", "divergent"]


def measure(runtime: Runtime, arguments: list[str]) -> float | str:
    """The time, or a word for why there is none."""
    try:
        answer = runtime.run("bench-sub-group", arguments)[0][0]
    except subprocess.CalledProcessError:
        return "crashes"
    return answer if answer.isalpha() else float(answer)


def summarise(results: tuple[float | str, ...]) -> str:
    failures = [result for result in results if isinstance(result, str)]
    return failures[0] if failures else f"{median(map(float, results)):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_runtime_options(parser)
    parser.add_argument("--type", choices=["float", "int"], default="float")
    parser.add_argument(
        "--size", action="append", choices=["4", "8", "16", "32"], help="by default 8 and 32"
    )
    parser.add_argument("kernels", nargs="*", help=f"by default all of {', '.join(KERNELS)}")
    args = parser.parse_args()
    for unknown in set(args.kernels) - set(KERNELS):
        parser.error(f"there is no kernel {unknown}")

    runtimes = chosen_runtimes(args)
    print(f"| {'ns a work-item':14} | Size | {' | '.join(runtime.name for runtime in runtimes)} |")
    print("|---" * (len(runtimes) + 2) + "|")
    for kernel in args.kernels or KERNELS:
        for size in args.size or ["8", "32"]:
            passes = [
                [measure(runtime, [args.type, size, kernel]) for runtime in runtimes]
                for _ in range(args.passes)
            ]
            cells = " | ".join(summarise(results) for results in zip(*passes))
            print(f"| {kernel:14} | {size:>4} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
