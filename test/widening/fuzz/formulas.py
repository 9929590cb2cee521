"""Builtins, and functions of Inputs/prelude.cl, on two uints. Each has its model."""

from dataclasses import dataclass

from machine import CHAR, UCHAR, UINT_MAX, Undefined
from scalars import Expression


def asked(query, beyond):
    """In a dimension that is known only when the kernel runs, and may not exist."""

    def model(item, x, _):
        return item.queries[f"{query}({x % 5})"] if x % 5 < 3 else beyond

    return {f"(uint){query}({{x}} % 5)": model}


def global_linear_id(item, *_):
    linear, ask = 0, item.queries.get
    for axis in 2, 1, 0:
        own = ask(f"get_global_id({axis})") - ask(f"get_global_offset({axis})")
        linear = linear * ask(f"get_global_size({axis})") + own
    return linear


def dot(one, other):
    def model(_, x, y):
        return sum(one.wrap(x >> n) * other.wrap(y >> n) for n in range(0, 32, 8))

    return {f"(uint)dot(as_{one}4({{x}}), as_{other}4({{y}}))": model}


def by_component(_, x, y):
    components = [(x * n + y) & 255 for n in range(16)]
    components[x % 16] = 77
    return components[y % 16] ** 2 & 255


def by_tables(_, x, y):
    zeros, primes = [0] * 8, [2, 3, 5, 7, 11, 13]
    zeros[x % 8], primes[y % 6] = y, x
    return zeros[y % 8] + primes[x % 6] + (y if x % 3 == y % 3 else 0)


FORMULAS = {
    **asked("get_local_id", 0),
    **asked("get_global_id", 0),
    **asked("get_group_id", 0),
    **asked("get_global_size", 1),
    "(uint)get_local_linear_id()": lambda item, *_: item.id,
    "(uint)get_global_linear_id()": global_linear_id,
    **dot(UCHAR, CHAR),
    **dot(UCHAR, UCHAR),
    **dot(CHAR, CHAR),
    "clz({x} >> ({y} & 31))": lambda _, x, y: 32 - (x >> y % 32).bit_length(),
    "popcount({x})": lambda _, x, y: x.bit_count(),
    "rotate({x}, {y})": lambda _, x, y: x << y % 32 | x >> 32 - y % 32,
    "mul_hi({x}, {y})": lambda _, x, y: x * y >> 32,
    "add_sat({x}, {y})": lambda _, x, y: min(x + y, UINT_MAX),
    "by_component({x}, {y})": by_component,
    "by_tables({x}, {y})": by_tables,
    "by_pair({x}, {y})": lambda _, x, y: 3 * x + y if x % 2 else 3 * y + x,
    "by_long_way({x}, zero)": lambda item, x, y: x + 100 * item.id + [2, 3, 5][x % 3],
    "unless_printed({x}, zero)": lambda _, x, y: x,
}

# From the values of the whole work-group, and one's own place in it.
GROUP_FUNCTIONS = {
    "work_group_reduce_add({})": lambda xs, own: sum(xs),
    "work_group_scan_inclusive_max({})": lambda xs, own: max(xs[: own + 1]),
    "work_group_scan_exclusive_add({})": lambda xs, own: sum(xs[:own]),
    "work_group_broadcast({}, 0, 0, 0)": lambda xs, own: xs[0],
    "(uint)!!work_group_any({} % 64 == 0)": lambda xs, own: any(x % 64 == 0 for x in xs),
}


@dataclass
class Formula(Expression):
    text: str
    x: Expression
    y: Expression

    def __str__(self):
        return self.text.format(x=self.x, y=self.y)

    def values(self, items):
        model, x, y = FORMULAS[self.text], self.x.values(items), self.y.values(items)
        return {i: model(i, x[i], y[i]) & UINT_MAX for i in items}


@dataclass
class GroupCall(Expression):
    text: str
    operand: Expression

    def __str__(self):
        return self.text.format(self.operand)

    def values(self, items):
        if items and len(items) != items[0].queries["item_count()"]:
            raise Undefined("a work-group function in divergent code")
        values = self.operand.values(items)
        ordered = [values[i] for i in sorted(items, key=lambda item: item.id)]
        return {i: GROUP_FUNCTIONS[self.text](ordered, i.id) & UINT_MAX for i in items}
