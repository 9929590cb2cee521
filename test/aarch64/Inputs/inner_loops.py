"""Describes each run of AArch64 assembly that ends in a conditional branch."""

import re
import sys

for run in re.findall(r"(?:^\s+(?!b\b|b\.|cbn?z|ret)\S.*\n)+\s+b\.", sys.stdin.read(), re.M):
    by_lane = len(re.findall(r"fmla\s.*\]", run))
    print(f"{by_lane} multiply-adds by lane, {run.count('[sp')} accesses to the stack")
