"""Integer expressions, as OpenCL C and as the interpreter evaluates them.

An expression's `values(items)` takes the work-items that reach it together.
"""

import operator
from collections import defaultdict
from dataclasses import dataclass, field

from collectives import Collective
from machine import INT, UINT, UINT_MAX, Scope, Type, Undefined, scramble


def quotient(x, y):
    if y == 0:
        raise Undefined("a division by zero")
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


COMPARISONS = {"<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}
OPERATORS = COMPARISONS | {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "%": lambda x, y: x - quotient(x, y) * y,
    "^": operator.xor,
    "&": operator.and_,
    "|": operator.or_,
    "<<": lambda x, y: x << (y & 31),
    ">>": lambda x, y: x >> (y & 31),
    "min": min,
    "max": max,
}


class Expression:
    type = UINT


def split(items, condition):
    values = condition.values(items)
    return [i for i in items if values[i]], [i for i in items if not values[i]]


@dataclass
class Constant(Expression):
    value: int
    type: Type = UINT

    def __str__(self):
        if self.type == UINT:
            return f"{self.value}u"
        if self.type == INT and abs(self.value) < 2**31:
            return str(self.value)
        return f"({self.type}){self.value % 2**64}ul"

    def values(self, items):
        return dict.fromkeys(items, self.value)


@dataclass
class Name(Expression):
    """A variable or a query."""

    name: str
    type: Type = UINT

    def __str__(self):
        return self.name

    def values(self, items):
        name = self.name
        try:
            if items and name in items[0].queries:
                return {i: i.queries[name] for i in items}
            return {i: i.variables[name] for i in items}
        except KeyError as error:
            raise Undefined(f"{self.name} has no value") from error

    def assign(self, item, value):
        item.variables[self.name] = value


@dataclass
class Element(Expression):
    index: Expression

    def __str__(self):
        return f"p[{self.index} & 3]"

    def values(self, items):
        return {i: i.variables[x & 3] for i, x in self.index.values(items).items()}

    def assign(self, item, value):
        item.variables[self.index.values([item])[item] & 3] = value


@dataclass
class Either(Expression):
    """One of two variables, through a pointer."""

    condition: Expression
    names: tuple

    def __str__(self):
        return f"(*({self.condition} ? &{self.names[0]} : &{self.names[1]}))"

    def values(self, items):
        return {i: i.variables[self.names[not x]] for i, x in self.condition.values(items).items()}

    def assign(self, item, value):
        item.variables[self.names[not self.condition.values([item])[item]]] = value


@dataclass
class Binary(Expression):
    """Both operands have one type, of at least 32 bits."""

    left: Expression
    symbol: str
    right: Expression

    @property
    def type(self):
        return UINT if self.symbol in COMPARISONS else self.left.type

    def __str__(self):
        if self.symbol.isalpha():
            return f"{self.symbol}({self.left}, {self.right})"
        cast = "(uint)" if self.symbol in COMPARISONS else ""
        return f"{cast}({self.left} {self.symbol} {self.right})"

    def values(self, items):
        left, right = self.left.values(items), self.right.values(items)
        operation, type = OPERATORS[self.symbol], self.type
        # Unsigned operands need no care for the sign.
        if not self.left.type.is_signed and self.symbol == "%" and all(right.values()):
            operation = operator.mod
        exact = map(operation, map(left.get, items), map(right.get, items))
        if not type.is_signed:
            return dict(zip(items, map(type.wrap, exact)))
        exact, end = list(exact), 2 ** (type.bits - 1)
        if exact and not -end <= min(exact) <= max(exact) < end:
            raise Undefined("a signed overflow")
        return dict(zip(items, exact))


@dataclass
class QuotientOr(Expression):
    """Divides whatever the divisor, and gives 77 where that result is unspecified."""

    left: Expression
    symbol: str
    right: Expression

    @property
    def type(self):
        return self.left.type

    def __str__(self):
        name = "quotient" if self.symbol == "/" else "remainder"
        return f"{name}_or_77({self.left}, {self.right})"

    def values(self, items):
        left, right = self.left.values(items), self.right.values(items)
        operation, overflow = OPERATORS[self.symbol], (-(2 ** (self.type.bits - 1)), -1)
        pairs = {i: (left[i], right[i]) for i in items}
        return {i: operation(*x) if x[1] and x != overflow else 77 for i, x in pairs.items()}


@dataclass
class Cast(Expression):
    type: Type = field()
    operand: Expression

    def __str__(self):
        return f"({self.type}){self.operand}"

    def values(self, items):
        values = self.operand.values(items)
        return dict(zip(values, map(self.type.wrap, values.values())))


def cast(type, operand):
    return operand if operand.type == type else Cast(type, operand)


@dataclass
class Scrambled(Expression):
    operand: Expression

    def __str__(self):
        return f"scramble({self.operand})"

    def values(self, items):
        return {i: scramble(x) for i, x in self.operand.values(items).items()}


@dataclass
class ShortCircuit(Expression):
    left: Expression
    symbol: str
    right: Expression

    def __str__(self):
        return f"(uint)({self.left} {self.symbol} {self.right})"

    def values(self, items):
        true, false = split(items, self.left)
        true = true if self.symbol == "||" else split(true, self.right)[0]
        true += split(false, self.right)[0] if self.symbol == "||" else []
        return dict.fromkeys(items, 0) | dict.fromkeys(true, 1)


@dataclass
class Choice(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression

    @property
    def type(self):
        return self.then.type

    def __str__(self):
        return f"({self.condition} ? {self.then} : {self.otherwise})"

    def values(self, items):
        true, false = split(items, self.condition)
        return self.then.values(true) | self.otherwise.values(false)


@dataclass
class SubGroupCall(Expression):
    collective: Collective
    operand: Expression

    def __str__(self):
        return f"note(me, {self.collective.text.format(self.operand)})"

    def values(self, items):
        active = defaultdict(dict)
        for item, x in self.operand.values(items).items():
            active[item.sub_group][item.lane] = x
        results = {}
        for i in items:
            is_whole = len(active[i.sub_group]) == i.queries["get_sub_group_size()"]
            if self.collective.needs < Scope.LANE and not is_whole:
                raise Undefined("a call that needs the whole sub-group")
            results[i] = self.collective.model(active[i.sub_group], i.lane) & UINT_MAX
            i.note(self, results[i])
        return results


def barrier(items):
    if items:
        if len(items) != items[0].queries["item_count()"]:
            raise Undefined("a barrier in divergent code")
        items[0].memories["local"].touches.clear()


@dataclass
class PassAroundGroup(Expression):
    operand: Expression
    distance: int

    def __str__(self):
        return f"note(me, pass_around_group(me, {self.operand}, {self.distance}))"

    def values(self, items):
        shared = {item.id: x for item, x in self.operand.values(items).items()}
        barrier(items)
        results = {i: shared[(i.id + self.distance) % len(items)] for i in items}
        for item, result in results.items():
            item.note(self, result)
        return results
