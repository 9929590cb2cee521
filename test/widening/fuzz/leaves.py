"""Loads and stores in functions and kernels that ask nothing of their work-item.

Any other helper does, and so the compiler inlines it even if it is marked noinline.
"""

from dataclasses import dataclass

from memory import Access, Store
from scalars import Expression, Name
from vectors import Arithmetic, Literal

NOINLINE = "__attribute__((noinline))"


def inside(access):
    return Access(Name("at", access.pointer.type), access.member)


def addition(access, word):
    return Store(access, Arithmetic(access, "+", Literal(access.type, [word])))


@dataclass
class Fetched(Expression):
    """A structure is passed whole, to a second function."""

    name: str
    target: Access

    @property
    def type(self):
        return self.target.type

    def definition(self):
        pointer, name = self.target.pointer.type, self.name
        if len(pointer.layout.members) == 1:
            body = f"return {inside(self.target)};"
            return f"static {NOINLINE} {self.type} {name}({pointer}at) {{ {body} }}\n"
        return (
            f"static {NOINLINE} {pointer.layout} {name}_whole({pointer}at) {{ return *at; }}\n"
            f"static {NOINLINE} {self.type} {name}({pointer.layout} s) "
            f"{{ return s.m{self.target.member}; }}\n"
        )

    def __str__(self):
        pointer = self.target.pointer
        is_structure = len(pointer.type.layout.members) > 1
        return f"{self.name}({f'{self.name}_whole({pointer})' if is_structure else pointer})"

    def values(self, items):
        return self.target.values(items)


@dataclass
class Added:
    name: str
    target: Access
    word: Expression
    is_kernel: bool

    def definition(self):
        head = f"{NOINLINE} void {self.name}({self.target.pointer.type}at, uint x)"
        body = f"{{ {addition(inside(self.target), Name('x'))} }}"
        if not self.is_kernel:
            return f"static {head} {body}\n"
        return f"kernel {head};\n#ifndef LINKED\nkernel {head} {body}\n#endif\n"

    def __str__(self):
        return f"{self.name}({self.target.pointer}, {self.word});"

    def run(self, items, jumps):
        return addition(self.target, self.word).run(items, jumps)
