"""Seeded statements on memory. None has a race or leaves its array."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from arithmetic import VARIABLES, guarded
from arrays import Generic, Offset
from atomics import ATOMICS, RETRIES, Atomic, Locked, Retry
from indices import FREE_VALUES
from leaves import Added, Fetched
from machine import FLOAT, INT, UINT, Scope
from memory import FREXP, TWO_RESULTS, Access, Copy, Store, StoredHalf, TwoResults
from scalars import Binary, Cast, Choice, Constant, Expression, Name, Scrambled, cast
from storage import SLOTS
from tree import Assign, Block, Evaluate, Swap
from vectors import Arithmetic, Literal, Swizzle, Word

LONGEST_WALK = 20


@dataclass
class Walk:
    """A loop over `count` neighbouring elements. `step(k)` is its body for an offset k."""

    step: Callable
    count: Expression

    def __str__(self):
        offset = Name("k", self.count.type)
        return f"for ({offset.type} k = 0; k < {self.count}; k++) {{ {self.step(offset)} }}"

    def run(self, items, jumps):
        counts = self.count.values(items)
        for k in range(max(counts.values())):
            going = [i for i in items if k < counts[i]]
            self.step(Constant(k, self.count.type)).run(going, jumps)
        return items


class Data:
    def __init__(self, name, dice, features, indices, numbers, storage):
        self.name = name
        self.dice, self.features, self.indices = dice, features, indices
        self.numbers, self.storage = numbers, storage
        self.value, self.use, self.literal = numbers.value, numbers.use, numbers.literal
        self.leaves = []

    def leaf(self, kind, *arguments):
        self.leaves.append(kind(f"{self.name}_leaf{len(self.leaves)}", *arguments))
        return self.leaves[-1]

    def coin(self, place):
        scope = self.dice.pick([Scope.LANE, *Scope])
        return Binary(self.value(place, scope), "&", Constant(self.dice.pick([1, 2, 5])))

    def any_index(self, place, array):
        """An index and its guard."""
        kind, slots = self.dice.random(), Constant(array.slots)
        if self.dice.chance(0.5 if array.slots <= 4 else 0.1):
            one, other = (Constant(self.dice.randrange(array.slots)) for _ in range(2))
            index = Choice(self.coin(place), one, other) if kind < 0.3 else one
            return index, self.coin(place) if self.dice.chance(0.5) else None
        if kind < 0.75 and array.space != "private":
            counters = [Name(f"i{n}") for n in range(len(place.counters))]
            free = Binary(self.value(place, Scope.LANE), "%", Constant(FREE_VALUES))
            free = self.dice.pick([*[None] * 5, free, *counters, *counters])
            return self.indices.bounded(array.slots, free)
        x = self.value(place, self.dice.pick(list(Scope)))
        if kind < 0.8:
            return Binary(x, "%", slots), None
        if kind < 0.9:
            # The index is out of bounds only where no lane is active.
            size = Binary(self.value(place, Scope.GROUP), "%", Constant(min(3, array.slots + 1)))
            own = Binary(self.value(place, Scope.LANE), "%", Constant(3))
            return Binary(Cast(INT, size), "-", Constant(1, INT)), Binary(own, "<", size)
        x = Binary(x, "%", Constant(2 * array.slots))
        return x, Binary(x, "<", slots)

    def address(self, place, array, index, may_be_unaligned=False):
        """In the array or in its twin, of which the choice comes before or after the index."""
        is_unaligned = may_be_unaligned and array.type.layout.step > 1 and self.dice.chance(0.4)
        twin, kind = self.storage.twins.get(array, array), self.dice.random()
        if twin is array or kind < 0.2:
            return Offset(self.dice.pick([array, twin]), index, is_unaligned)
        if kind < 0.7:
            return Offset(Choice(self.coin(place), array, twin), index, is_unaligned)
        return Choice(self.coin(place), *(Offset(x, index, is_unaligned) for x in (array, twin)))

    def access(self, pointer):
        return Access(pointer, self.dice.randrange(len(pointer.type.layout.members)))

    def read(self, place, access, guard=None):
        if "noinline" in self.features and self.dice.chance(0.5):
            access = self.leaf(Fetched, access)
        elif access.form == "half" and self.dice.chance(0.3):
            access = StoredHalf(access, self.dice.randrange(access.type.width))
        return self.use(place, access, guard)

    def read_anywhere(self, place, array):
        index, guard = self.any_index(place, array)
        return self.read(place, self.access(self.address(place, array, index, True)), guard)

    def write(self, place, access):
        type = access.type
        if "two-results" in self.features and access.form == "pointer" and self.dice.chance(0.7):
            if type.is_real:
                call = self.dice.pick(list(TWO_RESULTS))
                return self.use(place, TwoResults(call, self.literal(place, type), access))
            if type.name == "uint":
                x = self.literal(place, replace(FLOAT, width=type.width))
                return self.use(place, TwoResults(FREXP, x, access))
        is_kernel = "kernel-calls" in self.features and access.pointer.type.space in (
            "global",
            "local",
        )
        if (is_kernel or "noinline" in self.features) and self.dice.chance(0.5):
            return self.leaf(Added, access, self.value(place, Scope.LANE), is_kernel)
        value = self.numbers.vector(place, type, 1)
        if self.dice.chance(0.3):
            value = Arithmetic(access, "+", value)
        roundings = ["", "", "_rte", "_rtz", "_rtp", "_rtn"] if access.form == "half" else [""]
        return Store(access, value, self.dice.pick(roundings))

    def may_write(self, place, type):
        return not (type.is_const or place.is_reading and type.space in ("local", ""))

    def uniform_word(self, place):
        array = self.dice.pick(self.storage.inputs)
        index = Binary(self.value(place, Scope.GROUP), "%", Constant(array.slots))
        return self.numbers.word(self.access(Offset(array, index)))

    def load(self, place):
        return self.read_anywhere(place, self.dice.pick(self.storage.inputs))

    def load_far(self, place):
        index, guard = self.indices.far(SLOTS)
        return self.use(place, Access(Offset(self.storage.far[0], index)), guard)

    def exchange(self, place):
        """A store at a local home, and for after a barrier a load from anywhere in its array."""
        home = self.dice.pick([h for h in self.storage.homes if h.array in self.storage.locals])
        store = self.write(place, self.access(self.address(place, home.array, home.index)))
        return guarded(home.guard, store), self.read_anywhere(place, home.array)

    def load_from_others(self, place):
        return self.read_anywhere(place, self.dice.pick(self.storage.locals))

    def at_home(self, place):
        home = self.dice.pick(self.storage.homes)
        access = self.access(self.address(place, home.array, home.index))
        if self.dice.chance(0.3) or not self.may_write(place, home.array.type):
            return self.read(place, access, home.guard)
        statements = [self.write(place, access)]
        # Nothing else may show what is stored outside a buffer.
        if not home.array.is_buffer and self.dice.chance(0.5):
            again = self.address(place, home.array, home.index)
            statements.append(self.read(place, replace(access, pointer=again)))
        return guarded(home.guard, Block(statements))

    def mark(self, place):
        """Whoever stores to an element stores the same."""
        array = self.storage.marked[0]
        index, guard = self.any_index(place, array)
        value = Literal(array.members[0], [Scrambled(cast(UINT, index))])
        return guarded(guard, Store(Access(self.address(place, array, index)), value))

    def field(self, array, first, length):
        index = Binary(first, "+", Constant(self.dice.randrange(length), first.type))
        return Access(Offset(array, index))

    def read_record(self, place):
        length, table = self.dice.pick([2, 3, 4, 6, 9]), self.storage.table
        first, guard = self.indices.bounded(table.slots // length)
        first = Binary(first, "*", Constant(length, first.type))
        uses = [self.use(place, self.field(table, first, length)) for _ in range(length + 1)]
        return guarded(guard, Block(uses))

    def update_record(self, place):
        """Loads and stores of one record's fields in any order, some of them twice."""
        home, length = self.dice.pick(self.storage.records)
        loads, statements = self.dice.pick([0, 0.2, 0.5]), Block()
        for _ in range(length + self.dice.pick([0, 2])):
            access = self.field(home.array, home.index, length)
            if self.dice.chance(loads):
                statements.append(self.use(place, access))
            else:
                statements.append(Store(access, self.literal(place, access.type)))
        return guarded(home.guard, statements)

    def walk(self, place):
        table, target = self.storage.table, self.dice.pick(VARIABLES)
        first, guard = self.indices.bounded(table.slots // LONGEST_WALK)
        first = Binary(first, "*", self.indices.number(LONGEST_WALK, first.type))
        count = Binary(self.value(place, Scope.GROUP), "%", Constant(LONGEST_WALK + 1))

        def step(k):
            element = Swizzle(Access(Offset(table, Binary(first, "+", k))), (0,))
            return Assign(target, Binary(Binary(target, "*", Constant(3)), "+", Word(element)))

        return guarded(guard, Walk(step, cast(first.type, count)))

    def private(self, place):
        array = self.dice.pick(self.storage.privates)
        index, guard = self.any_index(place, array)
        address = self.address(place, array, index, True)
        other = Binary(self.value(place, self.dice.pick(list(Scope))), "%", Constant(array.slots))
        other, access = self.address(place, array, other, True), self.access(address)
        if self.dice.chance(0.3):
            return self.read(place, access, guard)
        is_copy = len(array.members) > 1 and self.dice.chance(0.3)
        store = Copy(address, other) if is_copy else self.write(place, access)
        return Block([guarded(guard, store), self.read(place, replace(access, pointer=other))])

    def target(self, variable, home):
        pointer = Offset(home.array, home.index)
        return pointer if variable.type.space else Generic(pointer)

    def pointer_starts(self):
        return [
            Assign(variable, self.target(variable, family.homes[0]))
            for family in self.storage.families
            for variable in family.variables
        ]

    def point(self, place):
        """Where control flow joins, the pointer becomes a phi."""
        (family,), kind = self.storage.families, self.dice.random()
        variable, other = self.dice.sample(family.variables, 2)
        home = self.dice.pick(family.homes[1:] * 2 + family.homes[:1])
        target = self.target(variable, home)
        if kind < 0.2:
            return Swap(variable, other)
        if kind < 0.5:
            return Assign(variable, Choice(home.guard or self.coin(place), target, other))
        return guarded(home.guard or kind < 0.7 and self.coin(place), Assign(variable, target))

    def follow(self, place):
        variables = self.storage.families[0].variables
        accesses = [self.access(self.dice.pick(variables)) for _ in range(2)]
        statements = Block([self.point(place)] if self.dice.chance(0.6) else [])
        if self.may_write(place, variables[0].type) and self.dice.chance(0.6):
            statements.append(self.write(place, accesses[0]))
        return Block([*statements, self.read(place, accesses[1])])

    def count(self, place, array):
        """An atomic whose order cannot show, and its guard."""
        index, guard = self.any_index(place, array)
        operands = [self.literal(place, array.members[0])]
        access = Access(self.address(place, array, index))
        return Atomic(self.storage.operations[array], access, operands, True), guard

    def atomic(self, place):
        kind, one = self.dice.random(), [Literal(UINT, [Constant(1)])]
        if kind < 0.4 or not self.may_write(place, self.storage.counters[0].type):
            home, operation = self.storage.atomic_home, self.dice.pick([*ATOMICS, "cmpxchg"])
            access = Access(self.address(place, home.array, home.index))
            operands = [self.literal(place, access.type)]
            if operation == "cmpxchg":
                wrong = Literal(access.type, [self.coin(place)])
                operands.insert(0, Arithmetic(access, "^", wrong))
            x, target = Atomic(operation, access, operands, False), self.dice.pick(VARIABLES)
            return guarded(home.guard, Assign(target, Binary(target, "+", Word(x))))
        if kind < 0.55:
            # Each ticket is drawn once, by whomever.
            counter, tally = self.storage.tickets
            ticket = Word(Atomic("inc", Access(counter), one, True))
            slot = Access(Offset(tally, Binary(ticket, "%", Constant(SLOTS))))
            return Evaluate(Atomic("inc", slot, one, True))
        x, guard = self.count(place, self.storage.counters[0])
        return guarded(guard, Evaluate(x))

    def retry(self, place):
        x, guard = self.count(place, self.storage.counters[0])
        return guarded(guard, Retry(x, self.dice.pick(RETRIES)))

    def lock(self, place):
        x, guard = self.count(place, self.storage.locked[0])
        return guarded(guard, Locked(x, self.storage.lock, self.storage.lock_kind))

    def kinds(self, place):
        """Functions that each make a statement for this place, with their weights."""
        storage = self.storage
        counts, locks = (
            any(self.may_write(place, array.type) for array in arrays)
            for arrays in (storage.counters, storage.locked)
        )
        return {
            self.load: 3 * bool(storage.inputs),
            self.load_far: len(storage.far),
            self.at_home: 3 * bool(storage.homes),
            self.read_record: len(storage.records),
            self.update_record: len(storage.records),
            self.walk: len(storage.records),
            self.mark: len(storage.marked),
            self.private: 2 * bool(storage.privates),
            self.point: 2 * len(storage.families),
            self.follow: 4 * len(storage.families),
            self.atomic: 2 * ("atomics" in self.features),
            self.retry: 2 * ("retries" in self.features and counts),
            self.lock: locks,
            self.load_from_others: 6 * (place.is_reading and bool(storage.locals)),
        }
