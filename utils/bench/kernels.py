#!/usr/bin/env python3
"""Times kernels written for GPUs on stock pocl, on demicl and on Intel's CPU runtime."""

import argparse
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean, median

from runtimes import Runtime, add_runtime_options, chosen_runtimes

FOLDER = Path(__file__).resolve().with_suffix("")
KERNELS = sorted(path.stem for path in FOLDER.glob("*.cl"))
LATER_BUILDS = ["saxpy", "convolution", "product_tiled", "tree_sum", "rays", "sparse_rows"]
OURS = ("demicl", "bitcode")

# A figure, or a word for why there is none.
Result = float | str


class Runner:
    """A process of kernels/runner.c, which starts again after a crash."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.process = runtime.start("bench-kernels", [])

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def ask(self, *words: str | Path) -> Result:
        assert self.process.stdin
        assert self.process.stdout
        with suppress(BrokenPipeError):
            print(*words, sep="\t", file=self.process.stdin, flush=True)
        answer: str = self.process.stdout.readline().strip()
        if not answer:
            self.process.communicate()
            self.process = self.runtime.start("bench-kernels", [])
            return "crashes"
        try:
            return float(answer)
        except ValueError:
            return answer


def middle(results: list[Result]) -> Result:
    words = [result for result in results if isinstance(result, str)]
    return words[0] if words else median(map(float, results))


def ratio(above: Result, below: Result) -> Result:
    return "-" if isinstance(above, str) or isinstance(below, str) else above / below


def print_row(name: str, cells: list[Result]) -> None:
    texts = [cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells]
    print(f"| {name:28} | {' | '.join(f'{text:>13}' for text in texts)} |", flush=True)


def print_head(corner: str, heads: list[str]) -> None:
    print_row(corner, [*heads])
    print("|---" * (len(heads) + 1) + "|")


def print_summary(title: str, figures: dict[str, float]) -> None:
    if figures:
        worst = sorted(figures, key=figures.__getitem__)[:4]
        print(
            f"\n{title}: geometric mean {geometric_mean(figures.values()):.2f}"
            f" of {len(figures)}; worst {', '.join(f'{k} {figures[k]:.2f}' for k in worst)}"
        )


def find_wrong(kernel: str, runners: dict[str, Runner]) -> list[str]:
    """The runtimes whose outputs agree with no other's."""
    wrong = []
    with tempfile.TemporaryDirectory() as folder:
        for name, runner in runners.items():
            runner.ask("save", Path(folder, name))
        for name, runner in runners.items():
            others = [Path(folder, other) for other in runners if other != name]
            answers = [runner.ask("compare", other) for other in others]
            if answers and "same" not in answers:
                print(f"{kernel} on {name}: {answers[-1]}", file=sys.stderr)
                wrong.append(name)
    return wrong


def time_kernel(
    kernel: str, runners: dict[str, Runner], args: argparse.Namespace
) -> dict[str, Result]:
    """Milliseconds a launch on each runtime."""
    results = {}
    for name, runner in runners.items():
        bitcode = [args.bitcode / f"{kernel}.bc"] if name == "bitcode" else []
        results[name] = runner.ask("open", FOLDER / f"{kernel}.cl", *bitcode)
    working = {name: runners[name] for name in runners if isinstance(results[name], float)}
    for name in find_wrong(kernel, working):
        results[name] = "WRONG"
        del working[name]
    turns = [{name: working[name].ask("time") for name in working} for _ in range(args.passes)]
    for name in working:
        results[name] = ratio(middle([turn[name] for turn in turns]), 1e-3)
    return results


def compare_launches(runtimes: list[Runtime], args: argparse.Namespace) -> bool:
    """Returns whether demicl ran every kernel, and gave no wrong result."""
    names = [runtime.name for runtime in runtimes]
    pairs = [(a, b) for a in names for b in names if a in OURS and b not in OURS]
    speeds: dict[tuple[str, str], dict[str, float]] = {pair: {} for pair in pairs}
    right = True
    print_head("ms a launch; speed", [*names, *(f"{ours}/{other}" for ours, other in pairs)])
    with ExitStack() as stack:
        runners = {runtime.name: stack.enter_context(Runner(runtime)) for runtime in runtimes}
        for kernel in args.kernels or KERNELS:
            times = time_kernel(kernel, runners, args)
            ratios = [ratio(times[other], times[ours]) for ours, other in pairs]
            print_row(kernel, [*times.values(), *ratios])
            right &= all(isinstance(times[name], float) for name in names if name in OURS)
            for pair, speed in zip(pairs, ratios):
                if isinstance(speed, float):
                    speeds[pair][kernel] = speed
    for (ours, other), figures in speeds.items():
        print_summary(f"{ours} against {other}", figures)
    return right


def write_kernel(path: Path, statements: list[str], options: str = "") -> Path:
    path.write_text(
        f"// OPTIONS: {options}\n// GLOBAL: 64\n// LOCAL: 64\n// OUTPUT: uint 64 0 1000\n"
        f"kernel void {path.stem}(global uint *out) {{\n  uint x = out[get_global_id(0)];\n"
        + "".join(f"  {statement}\n" for statement in statements)
        + "  out[get_global_id(0)] = x;\n}\n"
    )
    return path


def with_cache(runtime: Runtime, folder: str | Path) -> Runtime:
    return runtime.with_variables(
        POCL_CACHE_DIR=f"{folder}/pocl", DEMICL_CACHE_DIR=f"{folder}/demicl"
    )


def time_first_runs(runtimes: list[Runtime], kernels: list[str]) -> dict[str, dict[str, Result]]:
    """Seconds from source to result, with a cold cache, in processes that have built before."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        small = write_kernel(Path(folder, "small.cl"), [])
        runners = [stack.enter_context(Runner(with_cache(each, folder))) for each in runtimes]
        times = {
            path.stem: {each.runtime.name: each.ask("open", path) for each in runners}
            for path in [small, *(FOLDER / f"{kernel}.cl" for kernel in kernels)]
        }
    return {kernel: times[kernel] for kernel in kernels}


def compare_first_runs(runtimes: list[Runtime], args: argparse.Namespace) -> None:
    passes = [time_first_runs(runtimes, args.kernels or KERNELS) for _ in range(args.passes)]
    names = [runtime.name for runtime in runtimes]
    speeds = {}
    print_head("ms to the first result", [*names, f"demicl/{names[-1]}"])
    for kernel in passes[0]:
        times = {name: middle([each[kernel][name] for each in passes]) for name in names}
        speed = ratio(times[names[-1]], times["demicl"])
        print_row(kernel, [*(ratio(each, 1e-3) for each in times.values()), speed])
        if isinstance(speed, float):
            speeds[kernel] = speed
    print_summary(f"demicl against {names[-1]}", speeds)


def time_builds(runtime: Runtime, folder: Path) -> dict[str, Result]:
    runtime = with_cache(runtime, folder)
    small = write_kernel(folder / "small.cl", ["x = min(x * 3u, 1000u);"])
    figures: dict[str, Result] = {}
    with Runner(runtime) as runner:
        figures["first cold build, s"] = runner.ask("open", small)
        later = [runner.ask("open", FOLDER / f"{kernel}.cl") for kernel in LATER_BUILDS]
        words = [result for result in later if isinstance(result, str)]
        figures["later cold builds, s"] = words[0] if words else geometric_mean(map(float, later))

    starts = []
    for _ in range(5):
        start = time.perf_counter()
        with Runner(runtime) as runner:
            answer = runner.ask("open", small)
            starts.append(answer if isinstance(answer, str) else time.perf_counter() - start)
    figures["warm start, ms"] = ratio(middle(starts), 1e-3)

    with Runner(runtime) as runner:
        # The first pays for loading the libraries.
        for count in (1, 20, 200):
            calls = [f"x = x * 3u + sub_group_reduce_add(x ^ {i}u);" for i in range(count)]
            # Stock pocl 7.1 is left out: the row is about growth in demicl's own compiler.
            path = write_kernel(folder / f"reductions_{count}.cl", calls, "-cl-std=CL3.0")
            seconds = "-" if runtime.name == "stock" else runner.ask("open", path)
            if count > 1:
                figures[f"{count} reductions, s"] = seconds
    figures["200 in times 20"] = ratio(figures["200 reductions, s"], figures["20 reductions, s"])
    return figures


def compare_builds(runtimes: list[Runtime], passes: int) -> None:
    samples: dict[str, list[dict[str, Result]]] = {runtime.name: [] for runtime in runtimes}
    for _ in range(passes):
        for runtime in runtimes:
            with tempfile.TemporaryDirectory() as folder:
                samples[runtime.name].append(time_builds(runtime, Path(folder)))
    print_head("with the first launch", [*samples, "demicl/stock"])
    for row in samples[runtimes[0].name][0]:
        cells = {name: middle([each[row] for each in samples[name]]) for name in samples}
        print_row(row, [*cells.values(), ratio(cells.get("demicl", "-"), cells.get("stock", "-"))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_runtime_options(parser)
    parser.add_argument(
        "--only",
        nargs="+",
        type=str.lower,
        choices=["stock", "demicl", "intel", "baseline", "bitcode"],
    )
    parser.add_argument("--baseline", type=Path, metavar="BUILD", help="another build of demicl")
    parser.add_argument("--option", help="one for demicl run, as in --option=--check")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--builds", action="store_true", help="time builds instead of launches")
    mode.add_argument("--first", action="store_true", help="time each kernel's cold first run")
    mode.add_argument(
        "--bitcode", type=Path, metavar="FOLDER", help="also run each FOLDER/KERNEL.bc on stock"
    )
    parser.add_argument("kernels", nargs="*", help=f"by default all of {', '.join(KERNELS)}")
    args = parser.parse_args()
    for unknown in set(args.kernels) - set(KERNELS):
        parser.error(f"there is no kernel {unknown}")

    runtimes = chosen_runtimes(args)
    if args.option:
        runtimes[1].launcher.insert(-1, args.option)
    if args.baseline:
        launcher = [f"{args.baseline.resolve()}/bin/demicl", "run", "--"]
        runtimes.append(replace(runtimes[0], name="baseline", launcher=launcher))
    if args.bitcode:
        runtimes.append(replace(runtimes[0], name="bitcode"))
    for missing in set(args.only or []) - {runtime.name.lower() for runtime in runtimes}:
        parser.error(f"--only {missing} needs --{missing}")
    runtimes = [each for each in runtimes if not args.only or each.name.lower() in args.only]
    if args.builds:
        compare_builds(runtimes, args.passes)
    elif args.first:
        compare_first_runs(runtimes, args)
    elif not compare_launches(runtimes, args):
        sys.exit(1)


if __name__ == "__main__":
    main()
