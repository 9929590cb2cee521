#!/usr/bin/env python3
"""Times launches of a trivial kernel on demicl, and on Intel's CPU runtime."""

import argparse
import os
import subprocess
from pathlib import Path
from statistics import median

from runtimes import Runtime, add_runtime_options, chosen_runtimes, print_table


def time_rows(runtime: Runtime, python: str | None) -> dict[str, float]:
    if python:
        script = Path(__file__).with_name("launch") / "from_python.py"
        command = [*runtime.launcher, python, str(script)]
        output = subprocess.check_output(command, env=os.environ | runtime.variables, text=True)
        rows = [line.split("\t") for line in output.splitlines()]
    else:
        rows = runtime.run("bench-launch", [])
    return {name: float(microseconds) for name, microseconds in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_runtime_options(parser)
    parser.add_argument("--python", help="launch through the PyOpenCL of this interpreter")
    args = parser.parse_args()
    # Stock pocl compiles for each new size, which would take hours.
    runtimes = [each for each in chosen_runtimes(args) if each.name != "stock"]
    passes = [[time_rows(each, args.python) for each in runtimes] for _ in range(args.passes)]
    names = list(passes[0][0])
    columns = [[median(each[name] for each in own) for name in names] for own in zip(*passes)]
    heads = [each.name for each in runtimes]
    if args.intel:
        columns.append([theirs / ours for ours, theirs in zip(*columns)])
        heads.append("demicl's speed")
    print_table("Microseconds", heads, names, columns)


if __name__ == "__main__":
    main()
