"""Types, launches and work-items, and what Inputs/prelude.cl gives them."""

import math
import struct
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from itertools import product

WORDS = 32
UINT_MAX = 2**32 - 1


class Undefined(Exception):
    """The kernel does something that OpenCL C gives no meaning."""


class Scope(IntEnum):
    """Who is sure to agree on a value, or to reach a statement together."""

    GROUP = 0
    SUB_GROUP = 1
    LANE = 2


@dataclass(frozen=True)
class Type:
    """Reals hold whole numbers of `bits` bits, few enough for every product to be exact."""

    name: str
    bits: int
    size: int
    is_signed: bool = False
    is_real: bool = False
    width: int = 1

    def __str__(self):
        return f"{self.name}{self.suffix}"

    @property
    def suffix(self):
        return str(self.width) if self.width > 1 else ""

    @cached_property
    def wrap(self):
        mask, bias = 2**self.bits - 1, 2 ** (self.bits - 1)
        return (lambda x: (x + bias & mask) - bias) if self.is_signed else mask.__and__

    @property
    def code(self):
        return ("?efd" if self.is_real else "BHIQ")[self.size.bit_length() - 1]

    def pack(self, components):
        return struct.pack(f"<{self.width}{self.code}", *components)

    def unpack(self, data):
        return struct.unpack(f"<{self.width}{self.code}", data)


UCHAR, CHAR = Type("uchar", 8, 1), Type("char", 8, 1, is_signed=True)
USHORT, SHORT = Type("ushort", 16, 2), Type("short", 16, 2, is_signed=True)
UINT, INT = Type("uint", 32, 4), Type("int", 32, 4, is_signed=True)
ULONG, LONG = Type("ulong", 64, 8), Type("long", 64, 8, is_signed=True)
SIZE_T = Type("size_t", 64, 8)
HALF = Type("half", 5, 2, is_real=True)
FLOAT = Type("float", 10, 4, is_real=True)
DOUBLE = Type("double", 20, 8, is_real=True)


def scramble(x):
    x = ((x ^ x >> 15) * 0x2C1B3C6D + 1) & UINT_MAX
    return x ^ x >> 13


@dataclass
class Memory:
    """The elements that were written, and who touched each since the last barrier, and how."""

    values: dict = field(default_factory=dict)
    touches: dict = field(default_factory=dict)

    def touch(self, key, item, manner):
        """Work-items may share an element only if all touch it in the same manner."""
        old = self.touches.setdefault(key, (item, manner))
        # None stands for several.
        both = item if old[0] is item else None, manner if old[1] == manner else None
        if both == (None, None):
            raise Undefined(f"a race on {key[0]}[{key[2]}]")
        self.touches[key] = both


@dataclass(eq=False)
class Item:
    id: int
    sub_group: int
    lane: int
    queries: dict
    # By address space.
    memories: dict
    variables: dict = field(default_factory=dict)
    # The call and result of each word of the output that was written.
    out: dict = field(default_factory=dict)
    calls: int = 0

    def note(self, call, result):
        self.out[min(self.calls, WORDS - 2)] = (call, result)
        self.calls += 1


# `zero` is an argument of the kernel.
QUERIES = {
    "group_seed()": Scope.GROUP,
    "zero": Scope.GROUP,
    "(uint)get_group_id(0)": Scope.GROUP,
    "item_id()": Scope.LANE,
    "(uint)get_local_id(0)": Scope.LANE,
    "(uint)get_global_id(0)": Scope.LANE,
}
SUB_GROUP_QUERIES = {
    "get_num_sub_groups()": Scope.GROUP,
    "sub_group_seed()": Scope.SUB_GROUP,
    "get_sub_group_id()": Scope.SUB_GROUP,
    "get_sub_group_size()": Scope.SUB_GROUP,
    "get_sub_group_local_id()": Scope.LANE,
}
# Without sub-groups, the middle scope is for what neighbours often share.
ROW_QUERIES = dict.fromkeys(
    ["(uint)get_local_id(1)", "(uint)get_global_id(1)", "(uint)get_local_id(2)", "(item_id() / 8)"],
    Scope.SUB_GROUP,
)


def points(sizes):
    """In the order of linear ids, with three coordinates each."""
    return [point[::-1] for point in product(*map(range, (*sizes, 1, 1)[2::-1]))]


@dataclass(frozen=True)
class Launch:
    local: tuple
    groups: tuple
    offset: tuple
    sub_group_size: int

    def __str__(self):
        sizes = [a * b for a, b in zip(self.local, self.groups)], self.local, self.offset
        return ":".join("x".join(map(str, each)) for each in sizes)

    def group_queries(self, group, point):
        count, seed = math.prod(self.local), scramble(group + 7)
        queries = {
            "zero": 0,
            "group_id()": group,
            "group_seed()": seed,
            "polled_seed()": seed,
            "item_count()": count,
            "get_num_sub_groups()": -(-count // self.sub_group_size),
            "(uint)get_group_id(0)": point[0],
        }
        padded = (*self.local, 1, 1), (*self.groups, 1, 1), (*self.offset, 0, 0)
        for axis, (own, row, groups, offset) in enumerate(zip(point, *padded)):
            queries[f"get_local_size({axis})"] = row
            queries[f"get_group_id({axis})"] = own
            queries[f"get_global_size({axis})"] = groups * row
            queries[f"get_global_offset({axis})"] = offset
            queries[f"first({axis})"] = offset + own * row
        return queries

    def item_queries(self, group, i, point):
        count, size, (x, y, z) = group["item_count()"], self.sub_group_size, point
        return group | {
            "item_id()": i,
            "(item_id() / 8)": i // 8,
            "unique_id()": group["group_id()"] * count + i,
            "sub_group_seed()": scramble((group["group_seed()"] + i // size) & UINT_MAX),
            "get_sub_group_id()": i // size,
            "get_sub_group_size()": min(size, count - i // size * size),
            "get_sub_group_local_id()": i % size,
            "get_local_id(0)": x,
            "get_local_id(1)": y,
            "get_local_id(2)": z,
            "(uint)get_local_id(0)": x,
            "(uint)get_local_id(1)": y,
            "(uint)get_local_id(2)": z,
            "get_global_id(0)": group["first(0)"] + x,
            "get_global_id(1)": group["first(1)"] + y,
            "get_global_id(2)": group["first(2)"] + z,
            "(uint)get_global_id(0)": group["first(0)"] + x & UINT_MAX,
            "(uint)get_global_id(1)": group["first(1)"] + y & UINT_MAX,
        }

    @cached_property
    def queries(self):
        """For each work-group, those of each of its work-items."""
        groups = [self.group_queries(*each) for each in enumerate(points(self.groups))]
        items = list(enumerate(points(self.local)))
        return [[self.item_queries(group, *item) for item in items] for group in groups]

    def make_groups(self):
        everyones, groups = Memory(), []
        for group in self.queries:
            shared = {"global": everyones, "constant": everyones, "local": Memory()}
            groups.append(
                [
                    Item(i, *divmod(i, self.sub_group_size), own, shared | {"private": Memory()})
                    for i, own in enumerate(group)
                ]
            )
        return groups
