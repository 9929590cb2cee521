"""The sub-group functions that kernels call, each with its model."""

import operator
from dataclasses import dataclass
from functools import reduce

from machine import UINT_MAX, Scope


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
    for_all_lanes(
        "(uint)(sub_group_shuffle((ulong){} << 20,"
        " get_sub_group_size() - 1 - get_sub_group_local_id()) >> 20)",
        lambda xs, own: xs[len(xs) - 1 - own],
        Scope.LANE,
    ),
    for_all_lanes(
        "(uint)sub_group_reduce_min((float)({} & 255))",
        lambda xs, _: min(x & 255 for x in xs.values()),
    ),
    Collective(
        "(uint)sub_group_non_uniform_scan_inclusive_max((double){})", fold(max, 0, operator.le)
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
