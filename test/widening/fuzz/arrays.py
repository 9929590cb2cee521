"""Arrays in each address space, and pointers. A pointer's value is an array and an offset in it."""

from dataclasses import dataclass, field, replace

from machine import UINT_MAX, Undefined, scramble
from scalars import Expression

# The kernel's first two arguments are its output and `zero`.
FIRST_ARGUMENT = 2


@dataclass(frozen=True)
class Layout:
    # One type, or those of the members of a structure.
    members: tuple
    # How a vector is reached: "pointer", "vload", or "half" for floats kept as halves.
    form: str = "pointer"

    def __str__(self):
        if len(self.members) > 1:
            return f"struct NAMED({'_'.join(map(str, self.members))})"
        type = self.members[0]
        return {"pointer": str(type), "half": "half"}.get(self.form, type.name)

    @property
    def step(self):
        """How far a pointer moves from one slot to the next."""
        return 1 if self.form == "pointer" else self.members[0].width

    def definition(self):
        members = " ".join(f"{type} m{n};" for n, type in enumerate(self.members))
        return f"{self} {{ {members} }};\n" if len(self.members) > 1 else ""


@dataclass(frozen=True)
class Pointer:
    # Empty for the generic space.
    space: str
    layout: Layout
    is_const: bool = False

    def __str__(self):
        return f"{self.space} {'const ' * self.is_const}{self.layout} *".lstrip()


@dataclass(eq=False)
class Array(Expression):
    type: Pointer = field()
    slots: int
    # Otherwise the kernel declares it.
    is_argument: bool
    is_restricted: bool = False
    # Among the kernel's arrays, of which the arguments come first.
    number: int = 0
    # So many bytes of a buffer come before its slots, and cannot be touched.
    gap: int = 0

    def __str__(self):
        return f"{self.space[0]}{self.number}"

    @property
    def space(self):
        return self.type.space

    @property
    def members(self):
        return self.type.layout.members

    @property
    def is_buffer(self):
        return self.is_argument and self.space != "local"

    def values(self, items):
        return dict.fromkeys(items, (self, -self.gap))

    def parameter(self):
        return f"{self.type}{'restrict ' * self.is_restricted}{self}"

    def argument(self):
        """As run-guarded takes it."""
        type = self.members[0]
        if not self.is_buffer:
            return f"local={self.slots * 64 * len(self.members)}"
        bits = 16 if self.type.layout.form == "half" else type.size * 8
        count, gap = self.slots * type.width, f"@{self.gap}" if self.gap else ""
        return f"{'const-' * self.type.is_const}{'uf'[type.is_real]}{bits}={count}{gap}"

    def filling(self, slot, member):
        return (slot * 37 + member + 5 * self.number) & 31

    def initial(self, key):
        _, member, index = key
        type = self.members[member]
        if not self.is_buffer:
            return self.filling(index // type.width, member)
        seed = scramble((index + (self.number + FIRST_ARGUMENT << 20)) & UINT_MAX)
        return seed % 1024 if type.is_real else type.wrap(scramble(seed) << 32 | seed)

    def keys(self, offset, member):
        width = self.members[member].width
        first = offset * width // self.type.layout.step
        if not 0 <= first <= (self.slots - 1) * width:
            raise Undefined(f"{self} + {offset} is out of bounds")
        return [(self, member, first + n) for n in range(width)]


def read(item, key, manner="read"):
    array = key[0]
    memory = item.memories[array.space]
    if not array.type.is_const:
        memory.touch(key, item, manner)
    value = memory.values.get(key)
    return array.initial(key) if value is None else value


def write(item, key, value, manner=None):
    """Work-items may all store one value in one place, as real kernels do."""
    memory = item.memories[key[0].space]
    memory.touch(key, item, manner or ("write", value))
    memory.values[key] = value


@dataclass
class Offset(Expression):
    """By whole slots, or else by what the pointer points to."""

    base: Expression
    index: Expression
    is_unaligned: bool = False

    @property
    def type(self):
        return self.base.type

    @property
    def step(self):
        return 1 if self.is_unaligned else self.type.layout.step

    def __str__(self):
        return f"({self.base} + {self.index}{f' * {self.step}' * (self.step > 1)})"

    def values(self, items):
        indices, step = self.index.values(items), self.step
        return {
            i: (array, offset + indices[i] * step)
            for i, (array, offset) in self.base.values(items).items()
        }


@dataclass
class Generic(Expression):
    operand: Expression

    @property
    def type(self):
        return replace(self.operand.type, space="")

    def __str__(self):
        return f"(({self.type}){self.operand})"

    def values(self, items):
        return self.operand.values(items)
