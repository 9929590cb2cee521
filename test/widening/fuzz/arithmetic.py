"""Seeded expressions and statements on vectors and reals, and divisions."""

from dataclasses import replace

from machine import DOUBLE, FLOAT, HALF, INT, LONG, UCHAR, UINT, ULONG, USHORT, Scope
from scalars import Binary, Choice, Constant, Name, QuotientOr, ShortCircuit, cast
from tree import Assign, Block, If, Let
from vectors import Arithmetic, Converted, Literal, Passed, Reinterpreted, Selection, Swizzle, Word

VARIABLES = [Name("a"), Name("b"), Name("c")]
UNSIGNED = [UCHAR, USHORT, UINT, ULONG]
WIDTHS = [1, 2, 3, 4, 8]


def guarded(guard, statement):
    return If(guard, Block([statement])) if guard else statement


class Numbers:
    """`value(place, scope)` makes a uint that has no side effect."""

    def __init__(self, dice, features, value):
        self.dice, self.features, self.value = dice, features, value
        count = self.dice.pick([1, 1, 2]) if features & {"vectors", "reals", "half"} else 0
        self.vectors = [Name(name, self.type(has_half=True)) for name in "vw"[:count]]

    def type(self, has_half=False):
        types = [*UNSIGNED, UINT] + [HALF] * 5 * (has_half and "half" in self.features)
        types += [*[FLOAT] * 4, DOUBLE] * len(self.features & {"reals", "two-results"})
        width = self.dice.pick(WIDTHS) if "vectors" in self.features else 1
        return replace(self.dice.pick(types), width=width)

    def literal(self, place, type):
        count, scope = (
            self.dice.pick([1, type.width]),
            self.dice.pick([Scope.GROUP, Scope.LANE, Scope.LANE]),
        )
        return Literal(type, [self.value(place, scope) for _ in range(count)])

    def adapted(self, x, type):
        if x.type.width != type.width or type.width > 1 and self.dice.chance(0.4):
            x = Swizzle(x, tuple(self.dice.choices(range(x.type.width), k=type.width)))
        return x if x.type == type else Converted(type, x)

    def vector(self, place, type, depth=2):
        kind = self.dice.random()
        if depth == 0 or kind < 0.3:
            if self.vectors and self.dice.chance(0.7):
                return self.adapted(self.dice.pick(self.vectors), type)
            return self.literal(place, type)
        if kind < 0.4:
            return Selection(*(self.vector(place, type, 0) for _ in range(3)))
        left, right = (self.vector(place, type, self.dice.randrange(depth)) for _ in range(2))
        symbols = [*"+-*+-*", "min", "max"] + [*"^^/%"] * (not type.is_real)
        return Arithmetic(left, self.dice.pick(symbols), right)

    def word(self, x):
        return Word(self.adapted(x, replace(x.type, width=1)), self.dice.chance(0.3))

    def use(self, place, x, guard=None):
        """A statement that brings x into the work-item's state."""
        if guard and self.dice.chance(0.4):
            x, guard = Choice(guard, x, self.literal(place, x.type)), None
            # The operator promotes a narrow scalar.
            x = Swizzle(x, (0,)) if x.type.width == 1 else x
        if self.vectors and self.dice.chance(0.6):
            target = self.dice.pick(self.vectors)
            value = Arithmetic(target, "+", self.adapted(x, target.type))
        else:
            target = self.dice.pick(VARIABLES)
            value = Binary(target, self.dice.pick("+^"), self.word(x))
        return guarded(guard, Assign(target, value))

    def compute(self, place):
        target = self.dice.pick(self.vectors)
        if self.dice.chance(0.3):
            return self.use(place, self.vector(place, self.type(has_half=True)))
        if target.type.width > 1 and self.dice.chance(0.5):
            count = self.dice.pick([n for n in (1, 2, 3, 4, 8) if n <= target.type.width])
            target = Swizzle(target, tuple(self.dice.sample(range(target.type.width), count)))
        return Assign(target, Arithmetic(target, "+", self.vector(place, target.type)))

    def divide(self, place):
        """The lanes that skip it would divide by zero, or the least number by -1."""
        type = self.dice.pick([UINT, INT, ULONG, LONG])
        x = cast(type, self.value(place, Scope.LANE))
        small = Binary(self.value(place, self.dice.pick(list(Scope))), "%", Constant(4))
        divisor, guard = cast(type, small), Binary(small, "!=", Constant(0))
        if self.dice.chance(0.4):
            guard = Binary(Binary(self.value(place, Scope.LANE), "%", Constant(3)), "<", small)
        elif type.is_signed and self.dice.chance(0.5):
            x = Choice(guard, x, Constant(-(2 ** (type.bits - 1)), type))
            divisor = Binary(divisor, "-", Constant(1, type))
            guard = ShortCircuit(guard, "&&", Binary(small, "!=", Constant(1)))
        result, target = (
            cast(UINT, Binary(x, self.dice.pick("/%"), divisor)),
            self.dice.pick(VARIABLES),
        )
        if self.dice.chance(0.5):
            return Assign(target, Binary(target, "+", Choice(guard, result, Constant(1))))
        return guarded(guard, Assign(target, Binary(target, "+", result)))

    def divide_regardless(self, place):
        """Some lanes divide by zero, or the least number by -1, and then take another result."""
        type = self.dice.pick([UINT, INT, ULONG, LONG])
        x = cast(type, self.value(place, Scope.LANE))
        small = Binary(self.value(place, self.dice.pick(list(Scope))), "%", Constant(4))
        divisor, target = cast(type, small), self.dice.pick(VARIABLES)
        if type.is_signed and self.dice.chance(0.5):
            is_even = Binary(self.value(place, Scope.LANE), "&", Constant(1))
            x = Choice(is_even, x, Constant(-(2 ** (type.bits - 1)), type))
            divisor = Binary(divisor, "-", Constant(1, type))
        result = cast(UINT, QuotientOr(x, self.dice.pick("/%"), divisor))
        return Assign(target, Binary(target, "+", result))

    def reinterpreted(self, x):
        size = x.type.size * x.type.width
        types = [replace(type, width=n) for type in UNSIGNED for n in (1, 2, 4, 8, 16)]
        types = [type for type in types if type.size * type.width == size]
        return Reinterpreted(self.dice.pick(types + types[-1:] * 3), x)

    def rearrange(self, place):
        """One swizzle, often of neighbours, passed to a function and taken as another type."""
        element = self.dice.pick(
            [*UNSIGNED, FLOAT, USHORT, USHORT] + [HALF] * ("half" in self.features)
        )
        type, count = replace(element, width=self.dice.pick([4, 8, 8])), self.dice.pick([2, 4, 4])
        first = self.dice.randrange(type.width - count + 1)
        components = range(first, first + count)
        if self.dice.chance(0.3):
            components = self.dice.choices(range(type.width), k=count)
        seeds = replace(UINT, width=type.size * type.width // UINT.size)
        whole = self.vector(place, type, 1)
        if not type.is_real and seeds.width <= 4:
            whole = Reinterpreted(type, self.literal(place, seeds))
        x = Swizzle(Name("t", type), tuple(components))
        uses = [self.use(place, Passed(x)), self.use(place, self.reinterpreted(x))]
        return Let(x.operand, Passed(whole), Block(self.dice.sample(uses, 2)))

    def kinds(self):
        """Functions that each make a statement, with their weights."""
        return {
            self.compute: 2 * bool(self.vectors),
            self.divide: "division" in self.features,
            self.divide_regardless: "division-by-zero" in self.features,
            self.rearrange: 2 * ("as-type" in self.features),
        }
