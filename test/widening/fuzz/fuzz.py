"""Runs seeded kernels with run-guarded, and compares their buffers with a SIMT interpreter's."""

import argparse
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

from draws import FEATURES, OPTIONAL, Dice
from generate import generate
from machine import WORDS, Undefined
from shrink import shrink

PRELUDE = Path(__file__).parents[1] / "Inputs" / "prelude.cl"
KERNELS_IN_A_PROGRAM = 20
# None of these may change a result.
OPTIONS = ["-g", "-cl-opt-disable", "-cl-denorms-are-zero", "-cl-finite-math-only"]


@dataclass
class Program:
    kernels: list
    options: str
    # The number of lanes that DEMICL_WIDTH forces, or 0 to leave it to the cost model.
    width: int
    is_linked: bool
    seconds: int

    def source(self):
        return PRELUDE.read_text() + "\n".join(k.source(self.is_linked) for k in self.kernels)

    def command(self, path, first=0):
        width = ["env", f"DEMICL_WIDTH={self.width}"] if self.width else []
        link = ["--link", path] if self.is_linked else []
        jobs = [kernel.job() for kernel in self.kernels[first:]]
        options = ["--options", f"-w {self.options}", "--seconds", str(self.seconds), *link]
        return [*width, "run-guarded", *options, path, *jobs]

    def run(self, first):
        with tempfile.NamedTemporaryFile("w", suffix=".cl") as file:
            file.write(self.source())
            file.flush()
            return subprocess.run(self.command(file.name, first), capture_output=True, text=True)

    def failures(self):
        """What is wrong with each kernel, or None. The first word is the kind of failure."""
        expected, found = [kernel.run() for kernel in self.kernels], []
        while len(found) < len(expected):
            run = self.run(first=len(found))
            if is_refused(run) and len(self.kernels) > 1:
                return self.failures_by_halves() or [describe_exit(run)] * len(expected)
            found += map(first_difference, expected[len(found) :], run.stdout.split("\n")[:-1])
            if run.returncode or len(found) < len(expected):
                # It blames the launch that did not finish, or else the last.
                found[min(len(found), len(expected) - 1) :] = [describe_exit(run)]
        return found

    def failures_by_halves(self):
        half = len(self.kernels) // 2
        parts = [replace(self, kernels=part) for part in (self.kernels[:half], self.kernels[half:])]
        found = [failure for part in parts for failure in part.failures()]
        return found if any(found) else None


def is_refused(run):
    return re.search(r"(build|compiling|linking) failed with error", run.stderr)


def describe_exit(run):
    if run.returncode == -signal.SIGPROF:
        return "hangs"
    if not is_refused(run):
        return f"status{run.returncode}: {run.stderr[:2000]}"
    is_invalid = re.search(r":\d+:\d+: error", run.stderr)
    return f"{'invalid' if is_invalid else 'refused'}: {run.stderr[:2000]}"


def first_difference(expected, line):
    """The earliest in a work-item's run, since later ones follow from it."""
    got = {(int(a), int(i)): x for a, i, x in re.findall(r"(\d+)\[(\d+)\]=(\S+)", line)}
    right = {key: str(x) for key, (x, _) in expected.items()}
    wrong = [key for key in got.keys() | right.keys() if got.get(key) != right.get(key)]
    if not wrong:
        return None
    key = min(wrong, key=lambda key: (0 if key[0] else key[1] % WORDS + 1, key))
    argument, index = key
    place = "" if argument else f" (work-item {index // WORDS}, word {index % WORDS})"
    origin = f", from {expected[key][1]}" if key in expected else ""
    return (
        f"wrong: {len(wrong)} elements; {argument}[{index}]{place} is"
        f" {got.get(key, 'unchanged')}, not {right.get(key, 'unchanged')}{origin}"
    )


def make_program(number, seeds, args):
    """Whatever kernels of one program share is drawn from its number."""
    dice = Dice(f"program {number}")
    has_sub_groups, is_linked = dice.chance(0.7), dice.chance(0.2)
    width = dice.pick([0, 2, 4, 4, 8, 8, 8, 16, 16, 32])
    allowed = set(args.only) - set(args.without) - (set() if has_sub_groups else {"sub-groups"})
    allowed -= set(OPTIONAL) - set(args.device_has)
    return Program(
        [generate(seed, args.statements, allowed) for seed in seeds],
        f"{args.options} {dice.pick(OPTIONS)}" if dice.chance(0.2) else args.options,
        width if args.width is None else args.width,
        is_linked,
        args.seconds,
    )


def write_shrunk(program, failure, args):
    (kernel,), deadline = program.kernels, time.monotonic() + args.shrink_seconds
    failures = [failure]

    def still_fails():
        try:
            latest = time.monotonic() < deadline and program.failures()[0]
        except Undefined:
            return False
        if not latest or latest.split()[0] != failure.split()[0]:
            return False
        failures.append(latest)
        return True

    shrink(kernel, still_fails)
    path = args.shrink / f"{kernel.main.name}.cl"
    variant = os.environ.get("POCL_KERNELLIB_NAME")
    command = shlex.join(["demicl", "run", "--", *program.command(str(path))])
    notes = [
        f"POCL_KERNELLIB_NAME={variant} " * bool(variant) + command,
        *failures[-1].splitlines(),
    ]
    args.shrink.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"// {note}\n" for note in notes) + program.source())
    print(f"  shrunk to {path}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=20, help="how many kernels")
    parser.add_argument("--statements", type=int, default=2, help="at most, roughly, in a kernel")
    parser.add_argument(
        "--without", nargs="+", default=[], choices=list(FEATURES), metavar="FEATURE"
    )
    parser.add_argument("--only", nargs="+", default=FEATURES, choices=list(FEATURES))
    parser.add_argument("--width", type=int, help="for all; 0 leaves it to the cost model")
    parser.add_argument("--options", default="-cl-std=CL3.0", help="for the build")
    parser.add_argument("--seconds", type=int, default=60, help="of CPU time for a launch")
    parser.add_argument("--device-has", nargs="*", default=[], choices=OPTIONAL)
    parser.add_argument("--print-source", action="store_true", help="and run nothing")
    parser.add_argument(
        "--shrink", type=Path, metavar="FOLDER", help="for each failure, made small"
    )
    parser.add_argument("--shrink-seconds", type=float, default=300, help="for each failure")
    args = parser.parse_args()

    seeds, wrong = range(args.first, args.first + args.seeds), 0
    for number in sorted({seed // KERNELS_IN_A_PROGRAM for seed in seeds}):
        own = [seed for seed in seeds if seed // KERNELS_IN_A_PROGRAM == number]
        program = make_program(number, own, args)
        if args.print_source:
            print(f"// {shlex.join(program.command('FILE'))}\n{program.source()}")
            continue
        for kernel, failure in zip(program.kernels, program.failures()):
            if failure:
                wrong += 1
                about = f"{' '.join(sorted(kernel.features))}; width {program.width}"
                print(f"{kernel.main.name} ({about}): {failure}", flush=True)
                if args.shrink:
                    write_shrunk(replace(program, kernels=[kernel]), failure, args)
    if not args.print_source:
        print(f"{len(seeds)} kernels: {wrong} wrong")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
