"""Seeded indices. Each is tried on every work-item, and aimed at an end of its array."""

from dataclasses import dataclass, replace
from functools import cached_property

from machine import CHAR, INT, LONG, SHORT, SIZE_T, UCHAR, UINT, ULONG, USHORT, Undefined
from scalars import Binary, Cast, Constant, Expression, Name, ShortCircuit, cast, split

# No loop's counter gets this far.
FREE_VALUES = 8
SMALL_STRIDES = [1, 2, 2, 3, 4, 5, 8, 16, -1, -2, -3, 17, 33, 257]
# A few lanes of these are enough to wrap around.
HUGE_STRIDES = [2654435761, 2**31, 2**31 + 1, 2**30, 2**29 - 1, 2**28, 2**27, 65537, 2**63 + 1]


@dataclass
class Free(Expression):
    """An operand below FREE_VALUES that is known only when the kernel runs."""

    operand: Expression

    def __str__(self):
        return str(self.operand)

    def values(self, items):
        if items and "trial" in items[0].variables:
            return {i: i.variables["trial"] for i in items}
        return self.operand.values(items)


@dataclass
class Tried(Expression):
    """Remembers its values for the work-items of a trial, which tries many guards on it."""

    operand: Expression
    known: dict

    @property
    def type(self):
        return self.operand.type

    def __str__(self):
        return str(self.operand)

    def values(self, items):
        if items and items[0] in self.known:
            return dict(zip(items, map(self.known.get, items)))
        return self.operand.values(items)


def unsigned(x):
    return cast(UINT if x.type.bits == 32 else ULONG, x)


def claim(owners, indices, is_local):
    """Gives each work-item its elements, if none is another's."""
    new = dict(owners)
    for item, x in indices.items():
        own = item.queries["unique_id()"]
        if new.setdefault((is_local and item.queries["group_id()"], x), own) != own:
            return False
    owners.update(new)
    return True


def query(name, axis=0):
    return Name(f"get_{name}({axis})", SIZE_T)


class Indices:
    def __init__(self, dice, features, launch):
        self.has_hashes = "hashes" in features
        self.dice = dice
        self.dimensions = len(launch.local)
        self.launch = launch

    @cached_property
    def items(self):
        return [item for group in self.launch.make_groups() for item in group]

    @cached_property
    def free_items(self):
        return [replace(i, variables={"trial": n}) for n in range(FREE_VALUES) for i in self.items]

    def trial(self, index, guard=None, free=None):
        """The index of each work-item that passes the guard, with each value of a free operand."""
        items = self.free_items if free else self.items
        return index.values(split(items, guard)[0] if guard else items)

    def number(self, value, type, chance_of_constant=0.6):
        """Often one that the compiler cannot know."""
        constant = Constant(type.wrap(value), type)
        if self.dice.chance(chance_of_constant):
            return constant
        return Binary(cast(type, Name("zero")), "+", constant)

    def plus(self, x, amount):
        if amount == 0:
            return x
        return Binary(x, "+" if amount > 0 else "-", self.number(abs(amount), x.type))

    def position(self, type, axis):
        own, group, row = (query(name, axis) for name in ("local_id", "group_id", "local_size"))
        everyones = query("global_id", axis)
        return self.dice.pick(
            [cast(type, everyones)] * 4
            + [
                cast(type, own),
                cast(type, Binary(everyones, "-", query("global_offset", axis))),
                Binary(Binary(cast(type, group), "*", cast(type, row)), "+", cast(type, own)),
            ]
        )

    def base(self, type):
        kind = self.dice.pick(["row"] * 5 + ["grid"] * 4 + ["linear"] * 2 + ["uniform", "column"])
        if kind == "linear":
            return cast(type, Name(self.dice.pick(["item_id()", "unique_id()"])))
        if kind == "uniform":
            return cast(type, Name(self.dice.pick(["group_id()", "zero"])))
        x = self.position(type, 1 if kind == "column" else 0)
        if kind == "grid":
            pitch = None
            for axis in range(1, self.dimensions):
                size = cast(type, query("global_size", axis - 1))
                pitch = Binary(pitch, "*", size) if pitch else size
                x = Binary(Binary(self.position(type, axis), "*", pitch), "+", x)
        return x

    def wrapping(self, x, slots):
        """Through a narrow type, whose end falls among the work-items."""
        narrow = self.dice.pick(
            [UCHAR, CHAR, INT, UINT, USHORT, SHORT][: 4 if slots < 2**16 else 6]
        )
        end = 2 ** (narrow.bits - narrow.is_signed)
        amount = (end - self.dice.pick(list(self.trial(x).values()))) % 2**narrow.bits
        if narrow.bits == 32:
            return Cast(LONG, cast(narrow, self.plus(unsigned(x), amount)))
        return Cast(x.type, Cast(narrow, self.plus(x, amount)))

    def hashed(self, x):
        stride = self.dice.pick([*HUGE_STRIDES, self.dice.getrandbits(64)])
        x = unsigned(x)
        if self.dice.chance(0.2):
            return Binary(x, "<<", Constant(self.dice.randrange(20, 32), x.type))
        return Binary(x, "*", self.number(stride, x.type, 0.85))

    def reshaped(self, x, slots):
        kind = self.dice.pick(
            ["stride"] * 3 + ["reverse", "wrap", "wrap", "hash", "bits", "extend"]
        )
        if kind == "hash":
            return self.hashed(x)
        if kind == "stride":
            return Binary(x, "*", self.number(self.dice.pick(SMALL_STRIDES), x.type))
        if kind == "reverse":
            return Binary(self.number(self.dice.pick([0, 63, 999]), x.type), "-", x)
        if kind == "wrap":
            return self.wrapping(x, slots)
        if kind == "extend":
            return cast(self.dice.pick([LONG, ULONG, INT, UINT]), x)
        symbol, amounts = self.dice.pick(
            [("/", [2, 3, 8]), (">>", [1, 3, 4]), ("^", [1, 4, 21]), ("|", [1, 8])]
            + [("&", [7, 15, 63, -2, -8]), ("%", [4, 8, 12, 32])]
        )
        return Binary(x, symbol, Constant(x.type.wrap(self.dice.pick(amounts)), x.type))

    def unbounded(self, slots, free=None):
        """An expression of the ids, and its values."""
        while True:
            try:
                x = self.base(self.dice.pick([INT, INT, INT, UINT, UINT, SIZE_T, SIZE_T, LONG]))
                if self.has_hashes and self.dice.chance(0.8):
                    x = self.hashed(cast(UINT, x) if self.dice.chance(0.6) else x)
                for _ in range(self.dice.pick([0, 0, 0 if self.has_hashes else 1, 1, 2])):
                    x = self.reshaped(x, slots)
                if free:
                    scale = self.number(self.dice.pick([1, 1, FREE_VALUES, 500]), x.type)
                    step = cast(x.type, Free(free))
                    if self.dice.chance(0.3):
                        x = Binary(Binary(x, "*", scale), "+", step)
                    else:
                        x = Binary(x, "+", Binary(step, "*", scale))
                known = self.trial(x, free=free)
                return Tried(x, known), list(known.values())
            except Undefined:
                continue

    def comparison(self):
        x, values = self.unbounded(2**16)
        limit = self.dice.pick([self.dice.pick(values), max(values)])
        return Binary(x, self.dice.pick(["<", "<", "<", ">=", "!="]), self.number(limit, x.type))

    def word(self):
        """A uint that shows how an index was extended."""
        x = cast(self.dice.pick([LONG, ULONG]), self.unbounded(2**16)[0])
        return Cast(UINT, Binary(x, ">>", Constant(self.dice.pick([0, 3, 31]), x.type)))

    def bounds(self, x, amount, slots):
        """Ways to keep x + amount within the array, as pairs of an index and a guard."""
        index, type = self.plus(x, amount), x.type
        zero, last, end = Constant(0, type), self.number(slots - 1, type), self.number(slots, type)
        above, below = Binary(index, ">=", zero), Binary(index, "<", end)
        before = Binary(x, ">=", self.number(-amount, type))
        guards = [before, below, ShortCircuit(before, "&&", below)]
        guards += [above, ShortCircuit(above, "&&", below)]
        forms = [Binary(index, "%", end), Binary(index, "&", last)]
        if type != SIZE_T:
            forms += [Binary(index, "min", last), Binary(Binary(index, "max", zero), "min", last)]
        ways = [(index, guard) for guard in guards] + [(form, None) for form in forms]
        # Only the guard is unsigned, as in a hash table.
        bits = self.plus(unsigned(x), amount)
        signed = Cast(INT if type.bits == 32 else LONG, bits)
        ways += [(signed, Binary(bits, "<", self.number(slots, bits.type, 0.2)))] * (
            12 if self.has_hashes else 2
        )
        self.dice.shuffle(ways)
        return [(index, None)] * self.dice.chance(0.8) + ways

    def at_the_limit(self, slots, is_top):
        """An int that reaches its type's limit, and guards that fail where it would pass that."""
        while True:
            x = self.base(INT)
            try:
                edge = self.number(self.dice.pick(list(self.trial(x).values())), INT)
                break
            except Undefined:
                continue
        one, other = self.dice.sample([x, edge], 2)
        distance, guard = Binary(one, "-", other), Binary(one, ">=", other)
        limit = self.number(2**31 - 1 if is_top else -(2**31), INT)
        short = ShortCircuit(guard, "&&", Binary(distance, "<", Constant(slots, INT)))
        return Binary(limit, "-" if is_top else "+", distance), [guard, short]

    def far(self, slots):
        """An index among the last below 2^31, and its guard."""
        while True:
            index, guards = self.at_the_limit(slots, is_top=True)
            for guard in guards:
                if self.within(index, guard, None, range(2**31 - slots, 2**31)):
                    return index, guard

    def candidates(self, slots, free):
        if not free and self.dice.chance(0.05):
            is_top = self.dice.chance(0.5)
            near, guards = self.at_the_limit(slots, is_top)
            first = self.number(2**31 - slots if is_top else -(2**31), LONG)
            return [(Binary(Cast(LONG, near), "-", first), guard) for guard in guards]
        x, values = self.unbounded(slots, free)
        low, high, some = min(values), max(values), self.dice.pick(values)
        amounts = [-low, slots - 1 - high, -low - 1, slots - high, -some, slots - some]
        return self.bounds(x, self.dice.pick(amounts), slots)

    def within(self, index, guard, free, bounds):
        """The trial, if it stays within these."""
        try:
            found = self.trial(index, guard, free)
        except Undefined:
            return None
        fits = found and min(found.values()) in bounds and max(found.values()) in bounds
        return found if fits else None

    def tried(self, slots, free):
        """An index, its guard or None, and their trial."""
        while True:
            for index, guard in self.candidates(slots, free):
                if found := self.within(index, guard, free, range(slots)):
                    return index, guard, found

    def bounded(self, slots, free=None):
        return self.tried(slots, free)[:2]

    def leader(self, item, is_local):
        """A condition that holds for this work-item alone, in each work-group or among all."""
        name = "item_id()" if is_local else "unique_id()"
        if is_local and len(self.launch.queries[0]) == self.launch.local[0]:
            name = self.dice.pick([name, "(uint)get_local_id(0)"])
        return Binary(Name(name), "==", Constant(item.queries[name]))

    def fixed(self, slots, is_local, owners):
        """A constant index and its guard, or None if others have the ones that were tried."""
        for _ in range(4):
            index = Constant(self.dice.pick([0, slots - 1, self.dice.randrange(slots)]))
            guard = self.leader(
                self.dice.pick([self.items[0], self.dice.pick(self.items)]), is_local
            )
            if is_local and len(self.launch.queries[0]) == 1:
                guard = None
            if claim(owners, self.trial(index, guard), is_local):
                return index, guard
        return None

    def owned(self, slots, is_local, owners, free=None):
        """An index and its guard, by which no work-item reaches an element of another's."""
        for _ in range(4):
            index, guard, found = self.tried(slots, free)
            if claim(owners, found, is_local):
                return index, guard
        leader = self.leader(self.dice.pick(list(found)), is_local)
        guard = ShortCircuit(leader, "&&", guard) if guard else leader
        return (index, guard) if claim(owners, self.trial(index, guard, free), is_local) else None
