"""Writes the functions through which SPIR and SPIR-V kernels reach our builtins on pocl.

Such a kernel calls vload_half by its SPIR name and passes vectors as they are. Our builtin has
pocl's name and the CPU's calling convention. OpenCL C cannot spell the first in a module for the
second, so each wrapper is written as IR, from the signatures of the same source built both ways.
"""

import argparse
import re
from pathlib import Path

from signatures import Signature, Value, disassemble, exported_signatures

SPIR_ADDRESS_SPACES = {
    "U9CLprivate": "",
    "U8CLglobal": "U3AS1",
    "U10CLconstant": "U3AS2",
    "U7CLlocal": "U3AS3",
    "U9CLgeneric": "U3AS4",
}


def spir_symbol(native_symbol: str) -> str | None:
    """None for a function that has no other name in SPIR, and so needs no wrapper."""
    symbol = re.sub(r"^_Z(\d+)_cl_", lambda name: f"_Z{int(name[1]) - len('_cl_')}", native_symbol)
    for native, spir in SPIR_ADDRESS_SPACES.items():
        symbol = symbol.replace(native, spir)
    return symbol if symbol != native_symbol else None


class Body:
    """A wrapper's instructions. Values change type through a slot, which LLVM then removes."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def value(self, instruction: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {instruction}")
        return name

    def slot(self) -> str:
        return self.value("alloca <16 x double>, align 128")

    def spill(self, name: str, type_: str) -> str:
        slot = self.slot()
        self.lines.append(f"store {type_} {name}, ptr {slot}")
        return slot

    def convert(self, name: str, source: Value, target: Value) -> str:
        # x86 marks a vector that goes by address as byval. AArch64 takes a plain pointer to a copy.
        if target.type.startswith("ptr") and not source.type.startswith("ptr"):
            return self.spill(name, source.type)
        if source.type == target.type:
            return name
        if source.type.startswith("ptr"):
            return self.value(f"addrspacecast {source.type} {name} to {target.type}")
        return self.value(f"load {target.type}, ptr {self.spill(name, source.type)}")


def wrapper(symbol: str, spir: Signature, callee: str, native: Signature) -> str:
    body = Body()
    returns_in_memory = len(native.parameters) > len(spir.parameters)
    arguments = [body.slot()] if returns_in_memory else []
    for index, (source, target) in enumerate(
        zip(spir.parameters, native.parameters[len(arguments) :])
    ):
        arguments.append(body.convert(f"%a{index}", source, target))

    native_result = f"{native.result.passing} {native.result.type}"
    passed = ", ".join(f"{value} {name}" for value, name in zip(native.parameters, arguments))
    call = f"call {native_result} @{callee}({passed})"
    if native.result.type != "void":
        result = body.convert(body.value(call), native.result, spir.result)
    else:
        body.lines.append(call)
        result = (
            body.value(f"load {spir.result.type}, ptr {arguments[0]}") if returns_in_memory else ""
        )
    body.lines.append(f"ret {spir.result.type} {result}")

    received = ", ".join(f"{value} %a{index}" for index, value in enumerate(spir.parameters))
    return (
        f"declare {native_result} @{callee}({', '.join(map(str, native.parameters))})\n"
        f"define spir_func {spir.result.passing} {spir.result.type} @{symbol}({received})"
        " #0 {\n" + "".join(f"  {line}\n" for line in body.lines) + "}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llvm-dis", required=True)
    parser.add_argument("spir", type=Path)
    parser.add_argument("native", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()

    spir = exported_signatures(disassemble(args.llvm_dis, args.spir))
    native_ir = disassemble(args.llvm_dis, args.native)
    parts = re.findall(r"^target .*$", native_ir, re.M)
    cpu = re.findall(r'"target-cpu"="[^"]*" "target-features"="[^"]*"', native_ir)[0]
    parts.append(f"attributes #0 = {{ alwaysinline nounwind {cpu} }}")
    for callee, native in exported_signatures(native_ir).items():
        if symbol := spir_symbol(callee):
            parts.append(wrapper(symbol, spir[symbol], callee, native))
    args.output.write_text("\n".join(parts))


if __name__ == "__main__":
    main()
