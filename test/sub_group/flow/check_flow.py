"""Runs seeded structured kernels with run-grid, and compares them with a SIMT interpreter."""

import argparse
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import tree
from generate import generate
from machine import WORDS, make_group

PRELUDE = Path(__file__).parents[1] / "Inputs" / "flow.cl"
# Each work-group has inputs of its own, and costs no compilation.
GROUPS = 12
KERNELS_IN_A_PROGRAM = 4
SECONDS_UNTIL_HUNG = 300


def source_of(kernels):
    return PRELUDE.read_text() + "\n".join(map(str, kernels))


def launch_of(kernel):
    return f"{kernel.main.name}:{'x'.join(map(str, kernel.local))}:{WORDS}:{GROUPS}"


def first_difference(kernel, words):
    """The earliest in a work-item's run, since later ones follow from it."""
    count, differences = math.prod(kernel.local), []
    for group in range(GROUPS):
        items = make_group(group, kernel.local[0], count, kernel.size)
        kernel.run(items)
        for item in items:
            for n, (call, result) in enumerate(item.out):
                got = words[(group * count + item.id) * WORDS + n]
                expected = "-" if result is None else str(result)
                if got != expected:
                    where = f"group {group}, item {item.id}, word {n}"
                    differences.append((n, f"{where} is {got}, not {expected}, from {call}"))
    return min(differences)[1] if differences else None


def failures(kernels, options):
    """What is wrong with each kernel, or None."""
    with tempfile.NamedTemporaryFile("w", suffix=".cl") as file:
        file.write(source_of(kernels))
        file.flush()
        command = ["run-grid", "--options", f"-w {options}", file.name, *map(launch_of, kernels)]
        try:
            run = subprocess.run(
                command, capture_output=True, text=True, timeout=SECONDS_UNTIL_HUNG
            )
            trouble = run.returncode and f"status {run.returncode}: {run.stderr}"
        except subprocess.TimeoutExpired:
            trouble = "it hangs"
    if not trouble:
        lines = run.stdout.splitlines()
        return [first_difference(k, lines[n].split()[1:]) for n, k in enumerate(kernels)]
    if len(kernels) == 1:
        return [trouble]
    alone = [failures([kernel], options)[0] for kernel in kernels]
    return alone if any(alone) else [f"only beside the others: {trouble}"] * len(kernels)


def blocks_of(statement):
    parts = getattr(statement, "cases", vars(statement).values())
    return [part for part in parts if isinstance(part, tree.Block)]


def shrink(block, still_fails):
    """Drops every statement that the failure can do without."""
    for n in reversed(range(len(block))):
        statement = block.pop(n)
        if not still_fails():
            block.insert(n, statement)
            for inner in blocks_of(statement):
                shrink(inner, still_fails)


def print_shrunk(kernel, options):
    for function in kernel.main, *reversed(kernel.helpers):
        shrink(function.body, lambda: failures([kernel], options)[0])
    print(f"{kernel}// {launch_of(kernel)}: {failures([kernel], options)[0]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=16, help="how many kernels")
    parser.add_argument("--statements", type=int, default=10, help="roughly, in a kernel")
    parser.add_argument("--options", default="-cl-std=CL3.0", help="for the build")
    parser.add_argument("--print-source", action="store_true", help="and run nothing")
    parser.add_argument("--shrink", action="store_true", help="print a small form of each failure")
    args = parser.parse_args()

    kernels = [
        generate(seed, args.statements) for seed in range(args.first, args.first + args.seeds)
    ]
    if args.print_source:
        print(f"{source_of(kernels)}// run-grid FILE {' '.join(map(launch_of, kernels))}")
        return
    wrong = 0
    for start in range(0, len(kernels), KERNELS_IN_A_PROGRAM):
        batch = kernels[start : start + KERNELS_IN_A_PROGRAM]
        for kernel, failure in zip(batch, failures(batch, args.options)):
            if failure:
                wrong += 1
                print(f"{launch_of(kernel)}, size {kernel.size}: {failure}", flush=True)
                if args.shrink:
                    print_shrunk(kernel, args.options)
    print(f"{len(kernels)} kernels: {wrong} wrong")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
