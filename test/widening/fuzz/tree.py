"""Statements, as OpenCL C and as a SIMT machine with maximal reconvergence runs them.

A statement's `run(items, jumps)` takes the work-items that reach it together. It returns those that
come out at its end, and files the others in `jumps`.
"""

from dataclasses import dataclass, field

from machine import Undefined
from scalars import Constant, Expression, barrier, split

MAX_TRIPS = 20


class Block(list):
    def __str__(self):
        lines = [line for statement in self for line in str(statement).splitlines()]
        return "{\n" + "".join(f"  {line}\n" for line in lines) + "}"

    def run(self, items, jumps):
        for statement in self:
            items = statement.run(items, jumps) if items else []
        return items


@dataclass
class Assign:
    target: Expression
    value: Expression

    def __str__(self):
        return f"{self.target} = {self.value};"

    def run(self, items, jumps):
        for item, x in self.value.values(items).items():
            self.target.assign(item, x)
        return items


@dataclass
class Let:
    target: Expression
    value: Expression
    body: Block

    def __str__(self):
        return str(Block([f"{self.target.type} {Assign(self.target, self.value)}", *self.body]))

    def run(self, items, jumps):
        going = Block([Assign(self.target, self.value), self.body]).run(items, jumps)
        forget(items, self.target.name)
        return going


@dataclass
class Swap:
    one: Expression
    other: Expression

    def __str__(self):
        one, other = self.one, self.other
        return f"{{ {one.type} old = {one}; {one} = {other}; {other} = old; }}"

    def run(self, items, jumps):
        old = self.one.values(items)
        Assign(self.one, self.other).run(items, jumps)
        for item, x in old.items():
            self.other.assign(item, x)
        return items


@dataclass
class Evaluate:
    expression: Expression

    def __str__(self):
        return f"{self.expression};"

    def run(self, items, jumps):
        self.expression.values(items)
        return items


class Barrier:
    def __str__(self):
        return "barrier(CLK_LOCAL_MEM_FENCE);"

    def run(self, items, jumps):
        barrier(items)
        return items


@dataclass
class Jump:
    keyword: str

    def __str__(self):
        return "RETURN;" if self.keyword == "return" else f"{self.keyword};"

    def run(self, items, jumps):
        if self.keyword not in jumps:
            raise Undefined(f"there is nowhere to {self.keyword}")
        jumps[self.keyword] += items
        return []


@dataclass
class If:
    condition: Expression
    then: Block
    otherwise: Block = field(default_factory=Block)

    def __str__(self):
        rest = f" else {self.otherwise}" if self.otherwise else ""
        return f"if ({self.condition}) {self.then}{rest}"

    def run(self, items, jumps):
        true, false = split(items, self.condition)
        return self.then.run(true, jumps) + self.otherwise.run(false, jumps)


@dataclass
class Switch:
    """The last case is the default. One that does not end with a jump falls through."""

    selector: Expression
    cases: list

    def __str__(self):
        labels = [f"case {n}" for n in range(len(self.cases) - 1)] + ["default"]
        cases = "".join(f"{label}: {case}\n" for label, case in zip(labels, self.cases))
        return f"switch ({self.selector}) {{\n{cases}}}"

    def run(self, items, jumps):
        selectors, left, falling = self.selector.values(items), [], []
        inner = jumps | {"break": left}
        for n, case in enumerate(self.cases):
            chosen = [i for i in items if min(selectors[i], len(self.cases) - 1) == n]
            if falling and any(i.sub_group == j.sub_group for i in chosen for j in falling):
                falling = run_without_calls(case, chosen + falling, inner)
            else:
                falling = case.run(chosen + falling, inner)
        return left + falling


def run_without_calls(block, items, jumps):
    """For where nothing says which lanes meet."""
    calls = sum(item.calls for item in items)
    left = block.run(items, jumps)
    if calls != sum(item.calls for item in items):
        raise Undefined("a call where the active lanes are open")
    return left


def forget(items, name):
    for item in items:
        item.variables.pop(name, None)


LOOP_FORMS = {
    "for": "for ({i} = 0; {i} < {n} && {condition}; {i}++) {body}",
    "while": "{i} = 0;\nwhile ({i}++ < {n} && {condition}) {body}",
    "do": "{i} = 0;\ndo {body} while (++{i} < {n} && {condition});",
    "forever": "for ({i} = 0;; {i}++) {{\nif ({i} >= {n}) {{ {last} break; }}\n{body}}}",
    "endless": "for ({i} = 0;; {i}++) {{\nif ({i} >= {n}) {{ {last} RETURN; }}\n{body}}}",
}


@dataclass
class Loop:
    form: str
    depth: int
    bound: Expression
    condition: Expression
    body: Block
    # What the forms "forever" and "endless" run just before they leave.
    last: Block

    def __str__(self):
        i, n = f"i{self.depth}", f"n{self.depth}"
        text = LOOP_FORMS[self.form].replace(" && {condition}", "", self.condition == Constant(1))
        return f"{n} = {self.bound};\n{text.format(i=i, n=n, **vars(self))}"

    def run(self, items, jumps):
        bounds, left, trip = self.bound.values(items), [], 0
        while items:
            if trip > MAX_TRIPS:
                raise Undefined("a long loop")
            for item in items:
                item.variables[f"i{self.depth}"] = trip + (self.form == "while")
            inner = jumps | {"break": left, "continue": []}
            if self.form != "do" or trip > 0:
                done = [i for i in items if trip >= bounds[i]]
                items = [i for i in items if trip < bounds[i]]
                done = self.last.run(done, inner)
                (jumps["return"] if self.form == "endless" else left).extend(done)
                items, refused = split(items, self.condition)
                left.extend(refused)
            items = self.body.run(items, inner) + inner["continue"]
            trip += 1
        forget(bounds, f"i{self.depth}")
        return left


@dataclass
class Labelled:
    """Blocks that go to each other in any pattern, for a bounded number of steps."""

    name: str
    depth: int
    bound: Expression
    # The first has no label, and is the way in.
    cases: list

    def label(self, n):
        return f"{self.name}_{n}"

    def __str__(self):
        i, n, end = f"i{self.depth}", f"n{self.depth}", self.label(len(self.cases))
        text = f"{{\n{n} = {self.bound};\n{i} = 0;\n{self.cases[0]}\n"
        for k, case in enumerate(self.cases[1:], 1):
            text += f"{self.label(k)}: if ({i}++ >= {n}) goto {end};\n{case}\n"
        return f"{text}{end}:;\n}}"

    def run(self, items, jumps):
        bounds, counter = self.bound.values(items), f"i{self.depth}"
        if any(bound > MAX_TRIPS for bound in bounds.values()):
            raise Undefined("a long loop")
        waiting = [[] for _ in range(len(self.cases) + 1)]
        inner = jumps | {f"goto {self.label(n)}": each for n, each in enumerate(waiting)}
        for item in items:
            item.variables[counter] = 0
        waiting[1].extend(self.cases[0].run(items, inner))
        while any(waiting[:-1]):
            n = next(n for n, each in enumerate(waiting) if each)
            here, going = waiting[n].copy(), []
            waiting[n].clear()
            for item in here:
                (going if item.variables[counter] < bounds[item] else waiting[-1]).append(item)
                item.variables[counter] += 1
            waiting[n + 1].extend(self.cases[n].run(going, inner))
        forget(items, counter)
        return waiting[-1]
