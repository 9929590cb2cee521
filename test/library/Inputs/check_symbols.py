"""Compares the symbols of each bitcode file in a folder with lists spelled out from the spec.

A new family of builtins adds a row to FAMILIES.
"""

import itertools
import re
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

WIDTHS = ["", "2", "3", "4", "8", "16"]
PROBES = {"__demicl_variant_index", "__demicl_has_half_conversion"}

# How builtins and their address spaces are spelled.
Naming = namedtuple("Naming", "prefix private global_ local generic constant")
POCL = Naming("_cl_", "U9CLprivate", "U8CLglobal", "U7CLlocal", "U9CLgeneric", "U10CLconstant")
SPIR = Naming("", "", "U3AS1", "U3AS3", "U3AS4", "U3AS2")


def mangle(name, parameters):
    return f"_Z{len(name)}{name}{parameters}"


def vector(element, width):
    return f"Dv{width}_{element}" if width else element


def half_storage(naming):
    prefix, *writable, constant = naming
    for aligned, width in itertools.product(["", "a"], WIDTHS):
        for space in [*writable, constant]:
            yield mangle(f"{prefix}vload{aligned}_half{width}", f"mP{space}KDh")
        for space, real, rounding in itertools.product(
            writable, "fd", ["", "_rte", "_rtz", "_rtp", "_rtn"]
        ):
            name = f"{prefix}vstore{aligned}_half{width}{rounding}"
            yield mangle(name, f"{vector(real, width)}mP{space}Dh")


def common(naming):
    """A parameter is the vector (v) or its element (s). A repeated vector type is mangled S_."""
    bounds = {"min": "vv vs", "max": "vv vs", "clamp": "vvv vss"}
    blends = {"mix": "vvv vvs", "step": "vv sv", "smoothstep": "vvv ssv"}
    real = bounds | blends | {"sign": "v", "degrees": "v", "radians": "v"}
    for elements, functions in [("chstijlm", bounds), ("fd", real)]:
        for element, name, width in itertools.product(elements, functions, WIDTHS):
            for form in functions[name].split():
                parameters = form.replace("s", "{0}").replace("v", "{1}", 1).replace("v", "{2}")
                spellings = element, vector(element, width), "S_" if width else element
                yield mangle(naming.prefix + name, parameters.format(*spellings))


def work_group_blas(naming):
    scratch = f"P{naming.local}m"
    for space, element in itertools.product(
        [naming.global_, naming.local], ["Dh", "f", "d", "Dv2_f", "Dv2_d"]
    ):
        is_complex = element.startswith("Dv2")
        x, y = f"P{space}K{element}l", "S1_l" if is_complex else "S0_l"
        yield mangle("demicl_work_group_nrm2", f"m{x}{scratch}")
        for name in ["dot", "dotc"] if is_complex else ["dot"]:
            yield mangle(f"demicl_work_group_{name}", f"m{x}{y}{scratch}")


# What each family defines under a naming, and which of the device's own functions it calls.
FAMILIES = [
    (half_storage, set()),
    (common, set()),
    (work_group_blas, {"_Z12get_local_idj", "_Z14get_local_sizej", "_Z7barrierj"}),
]


# cl_khr_fp16 is too large to spell out: test/fp16 checks it against pocl's headers. Its builtins
# take a half, or are these few that only return one. They call some of pocl's own.
FP16 = re.compile(
    r"_Z\d+(?!\d|(_cl_)?v(load|store)a?_half|demicl_)(.*Dh|(_cl_)?(convert_half|nan|read_imageh))"
    r"|__pocl_printf$"
)
FP16_CALLS = re.compile(
    r"_Z\d+(_cl_)?(sqrt|(read|write)_imagef|shuffle|prefetch|async_work_group_"
    r"|(work|sub|intel_sub)_group_)|(__pocl_printf_format_full|write)$"
)

# Only the portable build has these, which test/builtins checks against Clang's header.
ANY_DEVICE = (
    r"_Z\d+(convert_|v(load|store)\d|shuffle|is|signbit|any|all|(bit)?select|abs|(add|sub|mad)_sat"
    r"|r?hadd|m(ul|ad)(_hi|24)|c[lt]z|popcount|rotate|upsample|rint|ceil|floor)"
)


def symbols(path, option, leaving_out):
    output = subprocess.check_output([sys.argv[1], "-j", "--extern-only", option, path], text=True)
    pattern = leaving_out.pattern + (f"|{ANY_DEVICE}" if path.stem == "spir64" else "")
    return {symbol for symbol in output.split() if not re.match(pattern, symbol)}


pocl, spir = ({s for family, _ in FAMILIES for s in family(naming)} for naming in (POCL, SPIR))
needed = {symbol for _, calls in FAMILIES for symbol in calls}
for path in sorted(Path(sys.argv[2]).glob("*.bc")):
    wanted = {"spir64": spir, "aarch64": pocl}.get(path.stem, pocl | spir | PROBES)
    defined = symbols(path, "--defined-only", FP16)
    undefined = symbols(path, "--undefined-only", FP16_CALLS)
    assert defined == wanted, (path, defined ^ wanted)
    assert undefined == needed, (path, undefined ^ needed)
    print(f"{path.name}: {len(defined)} symbols")
