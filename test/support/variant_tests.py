"""A lit format that runs a test once for each CPU variant that its VARIANTS line names.

`VARIANTS: avx2; full: sse2` runs avx2, and with the feature `full` sse2 too. The sweeps run such a
test on every variant. A pocl that has only one, as on AArch64, runs each test once.
"""

import copy
import re
from pathlib import Path

import lit.formats
import lit.Test

# What pocl asks of the CPU before it picks a variant.
TARGETS = (Path(__file__).parents[2] / "host" / "pocl" / "targets.txt").read_text().splitlines()
NEEDED_FLAGS = {row[0]: set(row[2:]) for row in map(str.split, TARGETS) if row[0] != "#"}
X86_VARIANTS = [name for name in NEEDED_FLAGS if name != "neon"]


def runnable_variants(shipped):
    flags = set(Path("/proc/cpuinfo").read_text().split())
    return [name for name in shipped if name in NEEDED_FLAGS and NEEDED_FLAGS[name] <= flags]


class VariantTest(lit.Test.Test):
    def __init__(self, test, variant, is_wanted):
        config = copy.copy(test.config)
        config.environment = config.environment | {"POCL_KERNELLIB_NAME": variant}
        config.substitutions = [*config.substitutions, ("%variant", variant)]
        can_run = variant in config.runnable_variants
        config.unsupported = config.unsupported or not (can_run and is_wanted)
        folder, name = test.path_in_suite[:-1], test.path_in_suite[-1]
        super().__init__(test.suite, (*folder, f"{name}.{variant}"), config)
        self.source = test.getSourcePath()

    def getSourcePath(self):
        return self.source


def names(text):
    return X86_VARIANTS if text.strip() == "all" else text.split()


def expand(test):
    line = re.search(r"VARIANTS: (.*)", Path(test.getSourcePath()).read_text(errors="replace"))
    # From lit 17 on, getTestsInDirectory calls getTestsForPath, which has done this.
    if not line or isinstance(test, VariantTest):
        return [test]
    if "variants" not in test.config.available_features:
        return [test]
    plain, _, full = map(names, line[1].partition("; full:"))
    if full and "exhaustive" in test.config.available_features:
        plain = names("all")
    is_full = "full" in test.config.available_features
    return [
        VariantTest(test, name, is_full or name in plain) for name in dict.fromkeys(plain + full)
    ]


class VariantFormat(lit.formats.ShTest):
    def getTestsInDirectory(self, *arguments):
        for test in super().getTestsInDirectory(*arguments):
            yield from expand(test)

    # lit 17 and later ask for a single file through this; older ones run it on the default variant.
    def getTestsForPath(self, *arguments):
        for test in super().getTestsForPath(*arguments):
            yield from expand(test)
