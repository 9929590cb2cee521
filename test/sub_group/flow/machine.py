"""Work-items, and what Inputs/flow.cl and the sub-group functions give them."""

import operator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import reduce

WORDS = 32
UINT_MAX = 2**32 - 1


class Scope(IntEnum):
    """Who is sure to agree on a value, or to reach a statement together."""

    GROUP = 0
    SUB_GROUP = 1
    LANE = 2


def scramble(x):
    x = ((x ^ x >> 15) * 0x2C1B3C6D + 1) & UINT_MAX
    return x ^ x >> 13


@dataclass(eq=False)
class Item:
    id: int
    sub_group: int
    lane: int
    queries: dict
    variables: dict = field(default_factory=dict)
    # The call and result of each word of the output.
    out: list = field(default_factory=lambda: [(None, None)] * WORDS)
    calls: int = 0

    def note(self, call, result):
        self.out[min(self.calls, WORDS - 2)] = (call, result)
        self.calls += 1


QUERIES = {
    "group_seed()": Scope.GROUP,
    "get_num_sub_groups()": Scope.GROUP,
    "sub_group_seed()": Scope.SUB_GROUP,
    "get_sub_group_id()": Scope.SUB_GROUP,
    "get_sub_group_size()": Scope.SUB_GROUP,
    "get_sub_group_local_id()": Scope.LANE,
    "item_id()": Scope.LANE,
    "(uint)get_local_id(0)": Scope.LANE,
}


def make_group(group, row, count, size):
    seed = scramble(group + 7)
    items = []
    for i in range(count):
        sub_group, lane = divmod(i, size)
        lanes = min(size, count - sub_group * size)
        own_seed = scramble((seed + sub_group) & UINT_MAX)
        values = seed, -(-count // size), own_seed, sub_group, lanes, lane, i, i % row
        queries = dict(zip(QUERIES, values)) | {"polled_seed()": seed}
        items.append(Item(i, sub_group, lane, queries))
    return items


@dataclass(frozen=True)
class Collective:
    text: str
    # From the active lanes' values, as a dict by lane, and one's own lane.
    model: object
    # The widest scope in which it may be called, and who agrees on its result then.
    needs: Scope = Scope.LANE
    gives: Scope = Scope.LANE


def fold(operation, identity=0, takes=lambda other, own: True):
    return lambda xs, own: reduce(operation, (xs[i] for i in xs if takes(i, own)), identity)


def ballot(xs, _):
    return sum((x & 1) << lane for lane, x in xs.items())


def for_all_lanes(text, model, gives=Scope.SUB_GROUP):
    return Collective(text, model, Scope.SUB_GROUP, gives)


add = operator.add
COLLECTIVES = [
    for_all_lanes("sub_group_reduce_add({})", fold(add)),
    for_all_lanes("sub_group_reduce_max({})", fold(max)),
    for_all_lanes("sub_group_broadcast({}, 0u)", lambda xs, _: xs[0]),
    for_all_lanes("!!sub_group_any({} % 8 == 0)", lambda xs, _: 0 in (x % 8 for x in xs.values())),
    for_all_lanes("sub_group_scan_inclusive_add({})", fold(add, 0, operator.le), Scope.LANE),
    for_all_lanes("sub_group_scan_exclusive_min({})", fold(min, UINT_MAX, operator.lt), Scope.LANE),
    for_all_lanes(
        "sub_group_shuffle({}, (get_sub_group_local_id() + 1) % get_sub_group_size())",
        lambda xs, own: xs[(own + 1) % len(xs)],
        Scope.LANE,
    ),
    Collective("sub_group_ballot(1).x", lambda xs, _: sum(1 << lane for lane in xs)),
    Collective("sub_group_ballot({} & 1).x", ballot),
    Collective("!!sub_group_elect()", lambda xs, own: own == min(xs)),
    Collective("sub_group_broadcast_first({})", lambda xs, _: xs[min(xs)]),
    Collective("sub_group_non_uniform_reduce_add({})", fold(add)),
    Collective("sub_group_non_uniform_reduce_xor({})", fold(operator.xor)),
    Collective("sub_group_non_uniform_scan_inclusive_add({})", fold(add, 0, operator.le)),
    Collective("sub_group_non_uniform_scan_exclusive_max({})", fold(max, 0, operator.lt)),
    Collective(
        "sub_group_clustered_reduce_add({}, 4)", fold(add, 0, lambda i, j: i // 4 == j // 4)
    ),
    Collective(
        "!!sub_group_non_uniform_all({} & 3)", lambda xs, _: all(x & 3 for x in xs.values())
    ),
    Collective(
        "sub_group_shuffle({}, sub_group_ballot_find_msb(sub_group_ballot(1)))",
        lambda xs, _: xs[max(xs)],
    ),
    Collective(
        "(uint)(sub_group_non_uniform_reduce_add((ulong){} << 8) >> 32)",
        lambda xs, _: sum(xs.values()) >> 24,
    ),
    Collective(
        "(uint)sub_group_non_uniform_reduce_add((float)({} & 255))",
        lambda xs, _: sum(x & 255 for x in xs.values()),
    ),
]
PASS_AROUND_SUB_GROUP = for_all_lanes(
    "pass_around_sub_group(me, {}, 3)", lambda xs, own: xs[(own + 3) % len(xs)], Scope.LANE
)
