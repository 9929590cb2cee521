"""Loads and stores, the builtins that store a second result, and the filling of arrays."""

from dataclasses import dataclass

from arrays import Offset, read, write
from machine import HALF, USHORT
from scalars import Constant, Expression, Name
from vectors import Literal

# An array of so many slots is filled without a loop.
FEW_SLOTS = 4


@dataclass
class Access(Expression):
    pointer: Expression
    member: int = 0

    @property
    def form(self):
        return self.pointer.type.layout.form

    @property
    def type(self):
        return self.pointer.type.layout.members[self.member]

    @property
    def parts(self):
        """An index and what it is counted from."""
        if isinstance(self.pointer, Offset) and not self.pointer.is_unaligned:
            return self.pointer.index, self.pointer.base
        return 0, self.pointer

    def call(self, verb, *value, rounding=""):
        name = f"{verb}{'_half' * (self.form == 'half')}{self.type.suffix}{rounding}"
        return f"{name}({', '.join(map(str, (*value, *self.parts)))})"

    def __str__(self):
        if self.form != "pointer":
            return self.call("vload")
        is_member = len(self.pointer.type.layout.members) > 1
        return "{1}[{0}]".format(*self.parts) + f".m{self.member}" * is_member

    def keys(self, items):
        places = self.pointer.values(items).items()
        return {i: array.keys(offset, self.member) for i, (array, offset) in places}

    def values(self, items):
        return {i: tuple([read(i, key) for key in keys]) for i, keys in self.keys(items).items()}

    def store(self, values):
        for item, keys in self.keys(list(values)).items():
            for key, x in zip(keys, values[item]):
                write(item, key, x)


@dataclass
class StoredHalf(Expression):
    """The bits of one of the halves that an access would convert."""

    target: Access
    component: int
    type = USHORT

    def __str__(self):
        pointer = self.target.pointer
        return f"(({pointer.type.space} const ushort *){pointer})[{self.component}]"

    def values(self, items):
        values = self.target.values(items).items()
        return {i: USHORT.unpack(HALF.pack([x[self.component]])) for i, x in values}


@dataclass
class Store:
    target: Access
    value: Expression
    # Of a store of halves. The values are exact.
    rounding: str = ""

    def __str__(self):
        if self.target.form == "pointer":
            return f"{self.target} = {self.value};"
        return f"{self.target.call('vstore', self.value, rounding=self.rounding)};"

    def run(self, items, jumps):
        self.target.store(self.value.values(items))
        return items


@dataclass
class Copy:
    """Of a whole structure."""

    target: Expression
    source: Expression

    def __str__(self):
        return f"*{self.target} = *{self.source};"

    def run(self, items, jumps):
        for member in range(len(self.target.type.layout.members)):
            Store(Access(self.target, member), Access(self.source, member)).run(items, jumps)
        return items


# Calls whose results are whole numbers, each with what it returns and what it stores.
TWO_RESULTS = {
    "fract({x} / ({t})4, {p}) * ({t})4": lambda x, bits: (x % 4, x // 4),
    "modf({x} / ({t})4, {p}) * ({t})4": lambda x, bits: (x % 4, x // 4),
    "sincos({x} * ({t})zero, {p})": lambda x, bits: (0, 1),
}
FREXP = "frexp({x}, ({space} int{n} *){p}) * ({t}){scale}"
MODELS = TWO_RESULTS | {FREXP: lambda x, bits: (x << bits - x.bit_length(), x.bit_length())}


@dataclass
class TwoResults(Expression):
    text: str
    operand: Expression
    target: Access

    @property
    def type(self):
        return self.operand.type

    def __str__(self):
        type, space = self.type, self.target.pointer.type.space
        names = {"t": type.name, "n": type.suffix, "scale": 2**type.bits, "space": space}
        return f"(({type})({self.text.format(x=self.operand, p=f'&{self.target}', **names)}))"

    def values(self, items):
        model, bits = MODELS[self.text], self.type.bits
        both = {
            i: tuple(zip(*(model(x, bits) for x in xs)))
            for i, xs in self.operand.values(items).items()
        }
        self.target.store({i: stored for i, (_, stored) in both.items()})
        return {i: returned for i, (returned, _) in both.items()}


def fill_slot(array, slot):
    stores = []
    for n, type in enumerate(array.members):
        value = Name(f"(({slot} * 37 + {array.filling(0, n)}) & 31)")
        stores.append(Store(Access(Offset(array, slot), n), Literal(type, [value])))
    return " ".join(map(str, stores))


def filling(array, items):
    is_local = array.space == "local"
    if array.slots <= FEW_SLOTS:
        stores = " ".join(fill_slot(array, Constant(k)) for k in range(array.slots))
        return f"if (item_id() == 0) {{ {stores} }}" if is_local else stores
    if is_local and array.slots == items:
        return fill_slot(array, Name("item_id()"))
    first, step = ("item_id()", "item_count()") if is_local else ("0", "1")
    body = fill_slot(array, Name("k"))
    return f"for (uint k = {first}; k < {array.slots}; k += {step}) {{ {body} }}"


def initialiser(array):
    def slot(k):
        parts = ", ".join(f"({t})({array.filling(k, n)})" for n, t in enumerate(array.members))
        return f"{{{parts}}}" if len(array.members) > 1 else parts

    slots = ", ".join(map(slot, range(array.slots)))
    return f" = {{{slots}}}" if array.slots > 1 else f" = {slots}"


def setup(array, items):
    """Declares and fills an array that is no buffer. One of a single element is a variable."""
    layout, is_table = array.type.layout, array.space == "constant"
    text = "" if is_table else f"{filling(array, items)}\n"
    if array.is_argument:
        return text
    count, stored = array.slots * layout.step, "ushort" if layout.form == "half" else layout
    variable = f"{array}_data" + f"[{count}]" * (count > 1)
    return (
        f"{array.space} {stored} {variable}{initialiser(array) if is_table else ''};\n"
        f"{array.type}{array} = ({array.type})&{array}_data;\n{text}"
    )
