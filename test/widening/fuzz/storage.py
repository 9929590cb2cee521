"""The seeded arrays of a kernel, and who may touch which of their elements."""

import math
from dataclasses import dataclass, field, replace

from arithmetic import VARIABLES
from arrays import Array, Layout, Pointer
from atomics import LOCKS, SYMBOLS
from indices import FREE_VALUES
from machine import FLOAT, UCHAR, UINT, ULONG
from scalars import Binary, Constant, Expression, Name

# So many elements of any size fill whole pages.
SLOTS = 4096


@dataclass
class Home:
    """Where in an array, and in its twin, each work-item may do as it likes."""

    array: Array
    index: Expression
    guard: Expression | None = None


@dataclass
class Family:
    """Two pointer variables, and where they may point. The first home has no guard."""

    variables: list
    homes: list = field(default_factory=list)


class Storage:
    def __init__(self, dice, features, launch, indices, numbers):
        self.dice, self.features, self.indices, self.type = dice, features, indices, numbers.type
        self.items = math.prod(launch.local)
        self.arrays, self.twins = [], {}
        self.inputs, self.homes, self.privates, self.locals = [], [], [], []
        self.marked, self.counters, self.records, self.locked, self.families = [], [], [], [], []
        self.operations, self.far = {}, []
        makers = {
            self.add_inputs: {"loads"},
            self.add_far_input: {"huge-buffers"},
            self.add_outputs: {"stores"},
            self.add_records: {"records"},
            self.add_counters: {"atomics", "retries"},
            self.add_lock: {"locks"},
            self.add_locals: {"local"},
            self.add_local_variables: {"local-variables"},
            self.add_privates: {"private"},
            self.add_family: {"pointers", "generic"},
        }
        for make, wanted_by in makers.items():
            if wanted_by & features:
                make()
        self.arrays.sort(key=lambda array: not array.is_argument)
        for number, array in enumerate(self.arrays):
            array.number = number

    def layout(self, space, is_argument):
        has_structures = not is_argument or space == "local"
        if has_structures and self.dice.chance(0.3):
            return Layout(tuple(self.type(has_half=True) for _ in range(self.dice.pick([2, 3]))))
        if space == "constant" and not is_argument:
            return Layout((self.type(has_half=True),))
        if "half-storage" in self.features and self.dice.chance(0.7):
            return Layout((replace(FLOAT, width=self.dice.pick([1, 1, 2, 2, 3, 4, 8])),), "half")
        type = self.type(has_half=has_structures)
        # In a buffer, a pointer's vectors of three would take the room of four.
        forms = ["pointer"] * 3 * (type.width != 3 or has_structures) + ["vload"] * (type.width > 1)
        return Layout((type,), self.dice.pick(forms))

    def add(self, space, slots, layout=None, is_const=False, is_argument=None, may_twin=True):
        if is_argument is None:
            is_argument = space == "global" or space != "private" and self.dice.chance(0.25)
        layout = layout or self.layout(space, is_argument)
        is_restricted = space == "global" and self.dice.chance(0.3)
        array = Array(Pointer(space, layout, is_const), slots, is_argument, is_restricted)
        self.arrays.append(array)
        if may_twin and "choices" in self.features:
            self.twins[array] = replace(array)
            self.arrays.append(self.twins[array])
        return array

    def add_homes(self, array, count=1):
        """Later ones are often single elements, as in a tile's halo."""
        owners, homes = {}, []
        for n in range(count):
            free = Binary(self.dice.pick(VARIABLES), "%", Constant(FREE_VALUES))
            free = free if array.slots == SLOTS and self.dice.chance(0.15) else None
            is_local = array.space == "local"
            if array.slots < self.items or n and self.dice.chance(0.7):
                place = self.indices.fixed(array.slots, is_local, owners)
            else:
                place = self.indices.owned(array.slots, is_local, owners, free)
            homes += [Home(array, *place)] if place else []
        self.homes += homes
        return homes

    def add_input(self):
        if self.dice.chance(0.15):
            return self.add("constant", self.dice.pick([1, 2, 8, 13]), None, True, False)
        layout = self.layout("global", True)
        width = layout.members[0].width
        if width < 3 and self.dice.chance(0.15):
            return self.add("constant", SLOTS, layout, True, True)
        return self.add(
            "global", 2**16 if width == 1 and self.dice.chance(0.4) else SLOTS, layout, True
        )

    def add_inputs(self):
        self.inputs = [self.add_input() for _ in range(self.dice.pick([1, 2]))]

    def add_far_input(self):
        self.far = [self.add("global", SLOTS, Layout((UCHAR,)), True, may_twin=False)]
        self.far[0].gap = 2**31 - SLOTS

    def add_outputs(self):
        self.add_homes(self.add("global", SLOTS), self.dice.pick([1, 1, 2]))
        self.marked = [self.add("global", SLOTS)]

    def add_records(self):
        self.table = self.add("global", SLOTS, is_const=True, may_twin=False)
        length = self.dice.pick([2, 3, 3, 4, 4, 5, 6, 8, 11])
        index, guard = self.indices.owned(SLOTS // length, False, {})
        first = Binary(index, "*", Constant(length, index.type))
        self.records = [(Home(self.add("global", SLOTS, may_twin=False), first, guard), length)]

    def add_counter(self, space, type):
        slots = SLOTS if space == "global" else self.dice.pick([1, 1, 3, 16])
        array = self.add(space, slots, Layout((type,)))
        self.operations[array] = self.dice.pick(list(SYMBOLS))
        return array

    def add_counters(self):
        self.counters = [self.add_counter("global", self.dice.pick([UINT, ULONG]))]
        if self.dice.chance(0.4):
            self.counters = [self.add_counter("local", UINT)]
        if "atomics" in self.features:
            words = Layout((self.dice.pick([UINT, ULONG]),))
            self.atomic_home = self.add_homes(self.add("global", SLOTS, words))[0]
            self.tickets = [
                self.add("global", SLOTS, Layout((UINT,)), may_twin=False) for _ in "ab"
            ]

    def add_lock(self):
        space = self.dice.pick(["global", "local"])
        self.locked = [self.add_counter(space, UINT)]
        self.lock = self.add(space, 1, Layout((UINT,)), may_twin=False)
        self.lock_kind = self.dice.pick(list(LOCKS))

    def add_locals(self):
        slots = self.dice.pick([self.items, self.items, self.items + 2, 2 * self.items + 1, 256])
        self.locals.append(self.add("local", slots))
        self.add_homes(self.locals[-1], self.dice.pick([1, 1, 2, 3]))

    def add_local_variables(self):
        for _ in range(self.dice.pick([1, 2])):
            self.locals.append(self.add("local", self.dice.pick([1, 1, 2, 3]), is_argument=False))
            self.add_homes(self.locals[-1], self.dice.pick([1, 2]))

    def add_privates(self):
        self.privates = [self.add("private", self.dice.pick([1, 2, 3, 4, 8, 13, 70]))]

    def add_relative(self, space, layout, is_const, is_first):
        """The homes in one more array of a family. Nobody else needs one that is only read."""
        if is_const or space == "private":
            is_table = space == "constant" and layout.form == "pointer" and self.dice.chance(0.6)
            slots = self.dice.pick([1, 2, 4, 9])
            array = self.add(space, slots, layout, is_const, is_const and not is_table, False)
            some = Binary(self.dice.pick(VARIABLES), "%", Constant(slots))
            return [Home(array, Constant(self.dice.randrange(slots))), Home(array, some)]
        is_local = space == "local"
        slots = self.dice.pick([self.items] + [1, 3] * (not is_first)) if is_local else SLOTS
        array = self.add(space, slots, layout, may_twin=False)
        self.locals += [array] * is_local
        if not is_first:
            return self.add_homes(array)
        self.homes.append(Home(array, Name("item_id()" if is_local else "unique_id()")))
        return self.homes[-1:]

    def add_family(self):
        spaces = [self.dice.pick(["global", "local", "local", "private", "constant"])] * 2
        is_const = spaces[0] == "constant" or spaces[0] == "global" and self.dice.chance(0.3)
        space = spaces[0]
        if "generic" in self.features:
            spaces = self.dice.sample(["global", "local", "private"], self.dice.pick([2, 2, 3]))
            space, is_const = "", False
        layout = self.layout(spaces[0], False) if set(spaces) <= {"local", "private"} else None
        layout = layout or self.layout("global", True)
        family = Family([Name(name, Pointer(space, layout, is_const)) for name in "qr"])
        for n, each in enumerate(spaces):
            family.homes += self.add_relative(each, layout, is_const, n == 0)
        self.families = [family]
