"""Expressions of any unsigned or real type and any width. Each value is a tuple."""

from dataclasses import dataclass, field, replace

from machine import UINT_MAX, Type
from scalars import OPERATORS, Expression, Name


def selector(components):
    return "s" + "".join(f"{n:x}" for n in components)


@dataclass
class Literal(Expression):
    """From one uint for all the components, or from one for each."""

    type: Type = field()
    parts: list

    def __str__(self):
        mask = f" & {2**self.type.bits - 1}" if self.type.is_real else ""
        parts = ", ".join(f"({self.type.name})({part}{mask})" for part in self.parts)
        return f"(({self.type})({parts}))"

    def values(self, items):
        parts = [part.values(items) for part in self.parts] * (self.type.width // len(self.parts))
        columns = [map(self.type.wrap, map(part.get, items)) for part in parts]
        return dict(zip(items, zip(*columns)))


@dataclass
class Swizzle(Expression):
    operand: Expression
    components: tuple

    @property
    def type(self):
        return replace(self.operand.type, width=len(self.components))

    def __str__(self):
        if self.operand.type.width == 1:
            return f"(({self.type})({self.operand}))"
        operand = self.operand if isinstance(self.operand, Name) else f"({self.operand})"
        return f"{operand}.{selector(self.components)}"

    def values(self, items):
        values = self.operand.values(items)
        return {i: tuple([values[i][n] for n in self.components]) for i in items}

    def assign(self, item, value):
        changes, old = dict(zip(self.components, value)), item.variables[self.operand.name]
        self.operand.assign(item, tuple(changes.get(n, x) for n, x in enumerate(old)))


@dataclass
class Converted(Expression):
    type: Type = field()
    operand: Expression

    def __str__(self):
        text = str(self.operand)
        if self.type.bits < self.operand.type.bits and (
            self.type.is_real or self.operand.type.is_real
        ):
            text = f"convert_uint{self.type.suffix}({text}) & {2**self.type.bits - 1}u"
        return f"convert_{self.type}({text})"

    def values(self, items):
        return {i: tuple(map(self.type.wrap, x)) for i, x in self.operand.values(items).items()}


@dataclass
class Reinterpreted(Expression):
    """As an unsigned type of the same size."""

    type: Type = field()
    operand: Expression

    def __str__(self):
        return f"as_{self.type}(({self.operand.type})({self.operand}))"

    def values(self, items):
        pack, unpack = self.operand.type.pack, self.type.unpack
        return {i: unpack(pack(x)) for i, x in self.operand.values(items).items()}


@dataclass
class Passed(Expression):
    """To a function that is not inlined and back, as the CPU's calling convention has it."""

    operand: Expression

    @property
    def type(self):
        return self.operand.type

    def __str__(self):
        return f"same({self.operand})"

    def values(self, items):
        return self.operand.values(items)


@dataclass
class Arithmetic(Expression):
    left: Expression
    symbol: str
    right: Expression

    @property
    def type(self):
        return self.left.type

    def __str__(self):
        type = self.type
        if self.symbol.isalpha():
            return f"{'f' * type.is_real}{self.symbol}(({type}){self.left}, ({type}){self.right})"
        # A narrow scalar would be promoted to int, whose products overflow.
        promotion = "(uint)" if type.width == 1 and type.size < 4 and not type.is_real else ""
        right = f"({self.right} | ({type})1)" if self.symbol in "/%" else self.right
        text = f"(({type})({promotion}{self.left} {self.symbol} {right}))"
        return f"WRAPPED({text}, ({type.name}){2**type.bits})" if type.is_real else text

    def values(self, items):
        left, right = self.left.values(items), self.right.values(items)
        operation, wrap, odd = OPERATORS[self.symbol], self.type.wrap, self.symbol in "/%"
        return {
            i: tuple(wrap(operation(x, y | odd)) for x, y in zip(left[i], right[i])) for i in items
        }


@dataclass
class Selection(Expression):
    """Chooses each component on its own."""

    left: Expression
    right: Expression
    then: Expression

    @property
    def type(self):
        return self.left.type

    def __str__(self):
        return f"(({self.type})({self.left} < {self.right} ? {self.then} : {self.left}))"

    def values(self, items):
        parts = [part.values(items) for part in (self.left, self.right, self.then)]
        return {
            i: tuple(z if x < y else x for x, y, z in zip(*(part[i] for part in parts)))
            for i in items
        }


@dataclass
class Word(Expression):
    """A scalar as a uint. A narrow one may be taken as signed, and a wide one gives its middle."""

    operand: Expression
    is_signed: bool = False

    def __str__(self):
        type = self.operand.type
        if type.bits == 64:
            return f"(uint)({self.operand} >> {self.shift})"
        sign = f"({type.name[1:]})" if self.is_signed and not type.is_real else ""
        return f"(uint){sign}{self.operand}"

    @property
    def shift(self):
        return (32 if self.is_signed else 5) if self.operand.type.bits == 64 else 0

    def values(self, items):
        type = self.operand.type
        wrap = replace(type, is_signed=self.is_signed and not type.is_real).wrap
        return {
            i: wrap(x) >> self.shift & UINT_MAX for i, (x,) in self.operand.values(items).items()
        }
