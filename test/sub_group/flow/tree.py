"""Structured kernels, as OpenCL C and as a SIMT machine with maximal reconvergence runs them.

An expression's `values(items)` and a statement's `run(items, jumps)` take the work-items that
reach it together. `run` returns those that come out at its end, and files the others in `jumps`.
"""

import operator
from collections import defaultdict
from dataclasses import dataclass

from machine import UINT_MAX, Collective, scramble

OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "^": operator.xor,
    "&": operator.and_,
    "%": operator.mod,
    ">>": operator.rshift,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
}


def split(items, condition):
    values = condition.values(items)
    return [i for i in items if values[i]], [i for i in items if not values[i]]


@dataclass
class Constant:
    value: int

    def __str__(self):
        return f"{self.value}u"

    def values(self, items):
        return dict.fromkeys(items, self.value)


@dataclass
class Name:
    """A variable or a query."""

    name: str

    def __str__(self):
        return self.name

    def key(self, item):
        return self.name

    def values(self, items):
        return {i: i.variables.get(self.name, i.queries.get(self.name)) for i in items}


@dataclass
class Element:
    index: Name

    def __str__(self):
        return f"p[{self.index} & 3]"

    def key(self, item):
        return self.index.values([item])[item] & 3

    def values(self, items):
        return {i: i.variables[self.key(i)] for i in items}


@dataclass
class Binary:
    left: object
    symbol: str
    right: object

    def __str__(self):
        cast = "(uint)" if self.symbol in ("<", "==", "!=") else ""
        return f"{cast}({self.left} {self.symbol} {self.right})"

    def values(self, items):
        left, right = self.left.values(items), self.right.values(items)
        return {i: OPERATORS[self.symbol](left[i], right[i]) & UINT_MAX for i in items}


@dataclass
class Scrambled:
    operand: object

    def __str__(self):
        return f"scramble({self.operand})"

    def values(self, items):
        return {i: scramble(x) for i, x in self.operand.values(items).items()}


@dataclass
class ShortCircuit:
    left: object
    symbol: str
    right: object

    def __str__(self):
        return f"({self.left} {self.symbol} {self.right})"

    def values(self, items):
        true, false = split(items, self.left)
        true = true if self.symbol == "||" else split(true, self.right)[0]
        true += split(false, self.right)[0] if self.symbol == "||" else []
        return {i: int(i in true) for i in items}


@dataclass
class Choice:
    condition: object
    then: object
    otherwise: object

    def __str__(self):
        return f"({self.condition} ? {self.then} : {self.otherwise})"

    def values(self, items):
        true, false = split(items, self.condition)
        return self.then.values(true) | self.otherwise.values(false)


@dataclass
class SubGroupCall:
    collective: Collective
    operand: object

    def __str__(self):
        return f"note(me, {self.collective.text.format(self.operand)})"

    def values(self, items):
        active = defaultdict(dict)
        for item, x in self.operand.values(items).items():
            active[item.sub_group][item.lane] = x
        results = {i: self.collective.model(active[i.sub_group], i.lane) & UINT_MAX for i in items}
        for item, result in results.items():
            item.note(self, result)
        return results


@dataclass
class PassAroundGroup:
    operand: object
    distance: int

    def __str__(self):
        return f"note(me, pass_around_group(me, {self.operand}, {self.distance}))"

    def values(self, items):
        shared = {item.id: x for item, x in self.operand.values(items).items()}
        results = {i: shared[(i.id + self.distance) % len(items)] for i in items}
        for item, result in results.items():
            item.note(self, result)
        return results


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
    target: Name | Element
    value: object

    def __str__(self):
        return f"{self.target} = {self.value};"

    def run(self, items, jumps):
        for item, x in self.value.values(items).items():
            item.variables[self.target.key(item)] = x
        return items


@dataclass
class Jump:
    keyword: str

    def __str__(self):
        return "RETURN;" if self.keyword == "return" else f"{self.keyword};"

    def run(self, items, jumps):
        jumps[self.keyword] += items
        return []


@dataclass
class If:
    condition: object
    then: Block
    otherwise: Block

    def __str__(self):
        rest = f" else {self.otherwise}" if self.otherwise else ""
        return f"if ({self.condition}) {self.then}{rest}"

    def run(self, items, jumps):
        true, false = split(items, self.condition)
        return self.then.run(true, jumps) + self.otherwise.run(false, jumps)


@dataclass
class Switch:
    """The last case is the default. None falls through: that would leave the active sets open."""

    selector: object
    cases: list

    def __str__(self):
        labels = [f"case {n}" for n in range(len(self.cases) - 1)] + ["default"]
        cases = "".join(f"{label}: {case} break;\n" for label, case in zip(labels, self.cases))
        return f"switch ({self.selector}) {{\n{cases}}}"

    def run(self, items, jumps):
        selectors, left = self.selector.values(items), []
        inner = jumps | {"break": left}
        for n, case in enumerate(self.cases):
            chosen = [i for i in items if min(selectors[i], len(self.cases) - 1) == n]
            left.extend(case.run(chosen, inner))
        return left


LOOP_FORMS = {
    "for": "for ({i} = 0; {i} < {n} && {condition}; {i}++) {body}",
    "while": "{i} = 0;\nwhile ({i}++ < {n} && {condition}) {body}",
    "do": "{i} = 0;\ndo {body} while (++{i} < {n} && {condition});",
    "forever": "for ({i} = 0;; {i}++) {{\nif ({i} >= {n}) {{ {last} break; }}\n{body}}}",
}


@dataclass
class Loop:
    form: str
    depth: int
    bound: object
    condition: object
    body: Block
    # What the form "forever" runs just before it leaves.
    last: Block

    def __str__(self):
        i, n = f"i{self.depth}", f"n{self.depth}"
        text = LOOP_FORMS[self.form].format(i=i, n=n, **vars(self))
        return f"{n} = {self.bound};\n{text}".replace(" && 1u;", ";").replace(" && 1u)", ")")

    def run(self, items, jumps):
        bounds, left, trip = self.bound.values(items), [], 0
        while items:
            for item in items:
                item.variables[f"i{self.depth}"] = trip + (self.form == "while")
            inner = jumps | {"break": left, "continue": []}
            if self.form != "do" or trip > 0:
                done = [i for i in items if trip >= bounds[i]]
                items = [i for i in items if trip < bounds[i]]
                left.extend(self.last.run(done, inner))
                items, refused = split(items, self.condition)
                left.extend(refused)
            items = self.body.run(items, inner) + inner["continue"]
            trip += 1
        return left


# c starts out the same in the whole work-group, to tempt an analysis of uniformity.
DECLARATIONS = "uint c = group_seed(), p[4] = {a, b, 2, 3}, i0, i1, i2, n0, n1, n2;"
RESULT = "(a + 3 * b + 5 * c + 7 * p[0] + 11 * p[1] + 13 * p[2] + 17 * p[3])"


@dataclass
class Function:
    name: str
    body: Block

    def __str__(self):
        return (
            f"#define RETURN return {RESULT}\n"
            f"uint {self.name}(struct item *me, uint a, uint b) {{\n"
            f"{DECLARATIONS}\n{self.body}\nRETURN;\n}}\n#undef RETURN\n"
        )

    def call(self, a, b):
        callers = {item: item.variables for item in a}
        for i in a:
            i.variables = {"a": a[i], "b": b[i], "c": i.queries["group_seed()"]}
            i.variables |= {0: a[i], 1: b[i], 2: 2, 3: 3}
        self.body.run(list(a), {"return": []})
        weights = {"a": 1, "b": 3, "c": 5, 0: 7, 1: 11, 2: 13, 3: 17}
        results = {i: sum(i.variables[v] * w for v, w in weights.items()) & UINT_MAX for i in a}
        for item, variables in callers.items():
            item.variables = variables
        return results


@dataclass
class FunctionCall:
    function: Function
    a: object
    b: object

    def __str__(self):
        return f"{self.function.name}(me, {self.a}, {self.b})"

    def values(self, items):
        return self.function.call(self.a.values(items), self.b.values(items))


@dataclass
class Kernel:
    main: Function
    helpers: list
    size: int
    local: tuple

    A = Scrambled(Binary(Name("group_seed()"), "+", Name("item_id()")))
    B = Name("item_id()")

    def __str__(self):
        size = f"__attribute__((intel_reqd_sub_group_size({self.size})))\n"
        return (
            "".join(map(str, self.helpers))
            + f"#define RETURN {{ me->out[WORDS - 1] = {RESULT}; return; }}\n"
            f"{size}kernel void {self.main.name}(global uint *out) {{\n"
            "local uint shared[2 * MAX_ITEMS];\n"
            "struct item item = start(out, shared), *me = &item;\n"
            f"uint a = {self.A}, b = {self.B};\n"
            f"{DECLARATIONS}\n{self.main.body}\nRETURN\n}}\n#undef RETURN\n"
        )

    def run(self, items):
        for item, result in self.main.call(self.A.values(items), self.B.values(items)).items():
            item.out[-1] = ("the final state", result)
