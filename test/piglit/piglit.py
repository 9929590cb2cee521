"""Runs piglit's OpenCL programs. One that does not pass is run on stock pocl too."""

import argparse
import ast
import gzip
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

SECONDS = 600


def commands(piglit):
    """By the name of each test of piglit's profile `cl`."""
    found = {}
    with gzip.open(piglit / "tests" / "cl.xml.gz") as profile:
        for test in ElementTree.parse(profile).iter("Test"):
            options = {each.get("name"): ast.literal_eval(each.get("value")) for each in test}
            program, *rest = options.get("command") or ["cl-program-tester", options["filename"]]
            found[test.get("name")] = [str(piglit / "bin" / program), *rest]
    return found


def run(command, piglit):
    """The test's result, the names of its parts that pass, and its output."""
    try:
        done = subprocess.run(
            command, cwd=piglit, capture_output=True, text=True, errors="replace", timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        return "timeout", set(), ""
    result, passed = "crash", set()
    for line in re.findall(r"^PIGLIT: (.*)", done.stdout, re.M):
        if whole := re.match(r'\{"result": "(\w+)"', line):
            result = whole[1]
        elif part := re.match(r'\{"subtest": \{"(.*)" : "pass"', line):
            passed.add(part[1])
    is_crash = done.returncode < 0 or result == "pass" and done.returncode
    return "crash" if is_crash else result, passed, done.stdout + done.stderr


def judge(name, command, args):
    result, passed, output = run([*shlex.split(args.under), *command], args.piglit)
    if result == "pass":
        return "pass"
    stock, stock_passed, _ = run(command, args.piglit)
    print(f"{name}: {result}, and on stock pocl {stock}", flush=True)
    if stock != "pass" and stock_passed <= passed:
        if result == "skip":
            return "skipped"
        if stock != "skip" and result in (stock, "fail"):
            return "fail as on stock pocl"
    print(output[-3000:], flush=True)
    return "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("piglit", type=Path, help="the folder that has its bin/ and tests/")
    parser.add_argument("--under", required=True, help="the command that selects our device")
    parser.add_argument("--only", type=Path, help="a file with a regular expression on each line")
    args = parser.parse_args()

    tests = commands(args.piglit)
    if args.only:
        lines = [line for line in args.only.read_text().splitlines() if not line.startswith("#")]
        tests = {name: tests[name] for name in tests if re.search("|".join(lines), name)}
    counts = Counter(judge(name, command, args) for name, command in tests.items())
    verdicts = ["pass", "skipped", "fail as on stock pocl", "wrong"]
    print(f"{len(tests)} tests: {', '.join(f'{counts[each]} {each}' for each in verdicts)}")
    sys.exit(counts["wrong"] > 0)


if __name__ == "__main__":
    main()
