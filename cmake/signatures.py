"""Reads, from LLVM IR, how each function that a module defines is called."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

DEFINITION = re.compile(r"^define (?P<head>.*?) @(?P<name>[\w.]+)\((?P<parameters>.*)\).*\{$", re.M)
TYPED_POINTER = re.compile(r"(?:<[^>]*>|%?[\w.]+)( addrspace\(\d+\))?\*")
TYPE = re.compile(
    r"<[^>]*>|\[[^\]]*\]|\bptr(?: addrspace\(\d+\))?|\b(?:void|half|float|double|i\d+)\b" r"|\.\.\."
)
OPAQUE_TYPE = re.compile(r'target\("spirv\.(\w+)"[^)]*\)')
# The attributes that change where a value travels, unlike those that only promise things about it.
PASSING = re.compile(r"\b(?:signext|zeroext|(?:byval|sret)\([^)]*\) align \d+)")


@dataclass(frozen=True)
class Value:
    """A parameter or a result."""

    type: str
    passing: str = ""

    def __str__(self) -> str:
        return f"{self.type} {self.passing}".strip()


@dataclass(frozen=True)
class Signature:
    is_spir: bool
    result: Value
    parameters: tuple[Value, ...]

    def __str__(self) -> str:
        convention = "spir_func " if self.is_spir else ""
        return f"{convention}{self.result} ({', '.join(map(str, self.parameters))})"


def disassemble(llvm_dis: str, bitcode: Path) -> str:
    return subprocess.check_output([llvm_dis, bitcode, "-o", "-"], text=True)


def as_pointer(opaque: re.Match[str]) -> str:
    """How pocl receives an event, an image or a sampler from SPIR-V."""
    return "ptr" if opaque[1] == "Event" else "ptr addrspace(1)"


def parse_value(text: str) -> Value:
    text = TYPED_POINTER.sub(r"ptr\1", text)
    found = TYPE.search(text)
    if not found:
        raise ValueError(f"no type in '{text}'")
    return Value(found[0], " ".join(PASSING.findall(text)))


def exported_signatures(ir: str) -> dict[str, Signature]:
    signatures = {}
    for definition in DEFINITION.finditer(ir):
        head = re.sub(r"range\([^)]*\)", "", definition["head"])
        if head.startswith(("internal", "private")):
            continue
        parameters = re.sub(r"(range|initializes)\([^)]*\)+", "", definition["parameters"])
        if "spir_func" in head:
            # pocl's own wrappers do not count on their callers to extend a small integer.
            parameters = re.sub(r"\b(signext|zeroext)\b", "", parameters)
            parameters = OPAQUE_TYPE.sub(as_pointer, parameters)
            head = OPAQUE_TYPE.sub(as_pointer, head)
        signatures[definition["name"]] = Signature(
            "spir_func" in head,
            parse_value(head),
            tuple(parse_value(text) for text in parameters.split(",") if text),
        )
    return signatures
