"""Atomics, and updates by way of compare-exchange and of locks."""

from dataclasses import dataclass

from arrays import read, write
from memory import Access
from scalars import OPERATORS, Expression

SYMBOLS = {"add": "+", "sub": "-", "xor": "^", "and": "&", "or": "|", "min": "min", "max": "max"}
ATOMICS = {
    **{name: OPERATORS[symbol] for name, symbol in SYMBOLS.items()},
    "inc": lambda old, _: old + 1,
    "xchg": lambda _, new: new,
    "cmpxchg": lambda old, expected, new: new if old == expected else old,
}

# Each turns *at from `old` into {new}.
RETRIES = [
    "do old = *at; while ({atomic}_cmpxchg(at, old, {new}) != old);",
    "for (old = *at; (seen = {atomic}_cmpxchg(at, old, {new})) != old;) old = seen;",
    "seen = 0; do old = seen; while ((seen = {atomic}_cmpxchg(at, old, {new})) != old);",
    "do old = {atomic}_or(at, 0); while ({atomic}_cmpxchg(at, old, {new}) != old);",
    "old = *at; do {{ seen = {atomic}_cmpxchg(at, old, {new}); if (seen == old) break;"
    " old = seen; }} while (true);",
    "old = LOADED({space}, {type}, at);"
    " while (!EXCHANGED(strong, {space}, {type}, at, &old, {new})) {{}}",
    "for (bool is_done = false; !is_done && zero == 0;)"
    " {{ old = *at; is_done = {atomic}_cmpxchg(at, old, {new}) == old; }}",
    "do old = *at; while (({atomic}_cmpxchg(at, old, {new}) != old) & (zero == 0));",
    "do old = *at; while (!({atomic}_cmpxchg(at, old, {new}) == old || zero));",
    "old = 0; while (!EXCHANGED(weak, {space}, {type}, at, &old, {new})) {{}}",
]
# How to take a lock that starts as {free}, how to leave it, and how far that moves its word.
LOCKS = {
    "compare": (
        "while (atomic_cmpxchg(lock, {free}, ~{free}) != {free}) {{}}",
        "atomic_xchg(lock, {free});",
        0,
    ),
    "swap": ("while (atomic_xchg(lock, ~{free}) != {free}) {{}}", "atomic_xchg(lock, {free});", 0),
    "weak": (
        "do turn = {free}; while (!EXCHANGED(weak, {space}, uint, lock, &turn, ~{free}));",
        "atomic_xchg(lock, {free});",
        0,
    ),
    # What it found goes through private memory, or through a call.
    "noted": (
        "uint found[2] = {{0, 0}};"
        " do found[zero] = atomic_xchg(lock, ~{free}); while (found[2 * zero] != {free});",
        "STORE({space}, uint, lock, {free});",
        0,
    ),
    "passed": (
        "while (same((uint2)atomic_cmpxchg(lock, {free}, ~{free})).y != {free}) {{}}",
        "STORE({space}, uint, lock, {free});",
        0,
    ),
    "version": (
        "do turn = ((atomic_or(lock, 0) - {free}) & ~1u) + {free};"
        " while (atomic_cmpxchg(lock, turn, turn + 1) != turn);",
        "atomic_inc(lock);",
        2,
    ),
}


def prefix(type):
    return "atom" if type.bits == 64 else "atomic"


@dataclass
class Atomic(Expression):
    """Work-items may share an element only where the order cannot show."""

    operation: str
    target: Access
    operands: list
    is_order_hidden: bool

    @property
    def type(self):
        return self.target.type

    def __str__(self):
        operands = "" if self.operation == "inc" else "".join(f", {x}" for x in self.operands)
        return f"{prefix(self.type)}_{self.operation}(&{self.target}{operands})"

    def values(self, items):
        operands, results = [x.values(items) for x in self.operands], {}
        operation, wrap = ATOMICS[self.operation], self.type.wrap
        for item, (key,) in self.target.keys(items).items():
            manner = self.operation if self.is_order_hidden else item
            old = read(item, key, manner)
            write(item, key, wrap(operation(old, *(x[item][0] for x in operands))), manner)
            results[item] = (old,)
        return results


@dataclass
class Update:
    """Has the effect of an atomic, by other means."""

    atomic: Atomic

    def text(self, template, **names):
        atomic, symbol = self.atomic, SYMBOLS[self.atomic.operation]
        type, space = atomic.type, atomic.target.pointer.type.space
        new = f"{symbol}(old, x)" if symbol.isalpha() else f"old {symbol} x"
        return (
            f"{{ volatile {space} {type} *at = &{atomic.target};"
            f" {type} x = {atomic.operands[0]}, old, seen;\n"
            f"  {template.format(atomic=prefix(type), type=type, space=space, new=new, **names)} }}"
        )

    def run(self, items, jumps):
        self.atomic.values(items)
        return items


@dataclass
class Retry(Update):
    template: str

    def __str__(self):
        return self.text(self.template)


@dataclass
class Locked(Update):
    """The lock is the first word of an array in the target's space."""

    lock: Expression
    kind: str

    def __str__(self):
        take, leave, _ = LOCKS[self.kind]
        fence = "mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"
        return self.text(
            f"volatile {{space}} uint *lock = {self.lock}; uint turn;\n  {take}\n"
            f"  {fence} old = *at; *at = {{new}}; {fence}\n  {leave}",
            free=f"{self.lock.initial((self.lock, 0, 0))}u",
        )

    def run(self, items, jumps):
        key, wrap = (self.lock, 0, 0), self.lock.members[0].wrap
        for item in items:
            write(item, key, wrap(read(item, key, "lock") + LOCKS[self.kind][2]), "lock")
        return super().run(items, jumps)
