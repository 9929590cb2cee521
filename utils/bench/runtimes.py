"""The OpenCL runtimes that a benchmark compares. Each needs a process of its own."""

import argparse
import os
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Runtime:
    name: str
    build: Path
    launcher: list[str]
    variables: dict[str, str]

    def with_variables(self, **variables: str) -> "Runtime":
        return replace(self, variables=self.variables | variables)

    def command(self, program: str, arguments: list[str]) -> list[str]:
        return [*self.launcher, str(self.build / "bench" / program), *arguments]

    def start(self, program: str, arguments: list[str]) -> subprocess.Popen[str]:
        """Starts a benchmark program that answers requests."""
        return subprocess.Popen(
            self.command(program, arguments),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | self.variables,
            text=True,
        )

    def run(self, program: str, arguments: list[str]) -> list[list[str]]:
        """Runs a benchmark program and splits its output at tabs."""
        command = self.command(program, arguments)
        output = subprocess.check_output(command, env=os.environ | self.variables, text=True)
        return [line.split("\t") for line in output.splitlines()]


def add_runtime_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument(
        "--variant", help="force a CPU variant of pocl's, such as sse2; Intel's follows avx2"
    )
    parser.add_argument("--intel", type=Path, help="a conda prefix that has intel-opencl-rt")
    parser.add_argument("--pin", action="store_true", help="pin pocl's threads to the cores")
    parser.add_argument("--passes", type=int, default=3, help="report the median of this many")


def chosen_runtimes(args: argparse.Namespace) -> list[Runtime]:
    build = args.build.resolve()
    if not (build / "bench" / "stock").is_dir():
        sys.exit(f"{build} holds no build of the benchmarks. Run utils/quickstart first.")
    pocl = {"OCL_ICD_VENDORS": f"{build}/bench/stock/", "OCL_ICD_FILENAMES": ""}
    if args.pin:
        pocl["POCL_AFFINITY"] = "1"
    if args.variant:
        pocl["POCL_KERNELLIB_NAME"] = args.variant
    runtimes = [
        Runtime("stock", build, [], pocl),
        Runtime("demicl", build, [f"{build}/bin/demicl", "run", "--"], pocl),
    ]
    if args.intel:
        intel = {
            "OCL_ICD_VENDORS": f"{args.intel}/etc/OpenCL/vendors/",
            "OCL_ICD_FILENAMES": "",
            "LD_PRELOAD": f"{args.intel}/lib/libstdc++.so.6",
        }
        if args.variant == "avx2":
            intel["CL_CONFIG_CPU_TARGET_ARCH"] = "core-avx2"
        runtimes.append(Runtime("Intel", build, [], intel))
    return runtimes


def print_table(
    corner: str, heads: list[str], names: list[str], columns: list[list[float]]
) -> None:
    print(f"| {corner:28} | {' | '.join(heads)} |")
    print("|---" * (len(heads) + 1) + "|")
    for name, *figures in zip(names, *columns):
        print(f"| {name:28} | {' | '.join(f'{figure:.2f}' for figure in figures)} |")
