"""Functions and kernels, as OpenCL C and as the interpreter runs them."""

from dataclasses import dataclass
from math import prod

from arrays import FIRST_ARGUMENT
from machine import UINT_MAX, WORDS, Launch, Memory, scramble
from memory import setup
from scalars import Binary, Expression, Name, Scrambled
from tree import Assign, Barrier, Block
from vectors import Literal, Swizzle, Word

# c starts out the same in the whole work-group, to tempt an analysis of uniformity.
DECLARATIONS = "uint c = group_seed(), p[4] = {a, b, 2, 3}, i0, i1, i2, n0, n1, n2;"
WEIGHTS = {"a": 1, "b": 3, "c": 5, 0: 7, 1: 11, 2: 13, 3: 17}
RESULT = "a + 3 * b + 5 * c + 7 * p[0] + 11 * p[1] + 13 * p[2] + 17 * p[3]"
KERNEL_ENDING = "{{ me->out[WORDS - 1] = {}; return; }}"


@dataclass
class Function:
    name: str
    body: Block
    # Variables of other types than uint.
    vectors: list
    # Assignments that give the pointer variables their first values.
    pointers: list
    attributes: str = ""

    def starts(self):
        vectors = enumerate(self.vectors)
        return [Assign(v, Literal(v.type, [Name("bc"[n])])) for n, v in vectors] + self.pointers

    def words(self):
        return [Word(Swizzle(v, (n,))) for v in self.vectors for n in range(v.type.width)]

    def text(self, head, start, ending):
        words = "".join(f" + {2 * n + 19} * {word}" for n, word in enumerate(self.words()))
        vectors = "".join(f"{each.target.type} {each}\n" for each in self.starts())
        return (
            f"#define RETURN {ending.format(RESULT + words)}\n"
            f"{head} {{\n{start}{DECLARATIONS}\n{vectors}{self.body}\nRETURN;\n}}\n#undef RETURN\n"
        )

    def head(self):
        return f"{self.attributes}uint {self.name}(struct item *me, uint a, uint b, PARAMETERS)"

    def definition(self, kernel):
        return self.text(self.head(), "", "return {}")

    def call_text(self, a, b):
        return f"{self.name}(me, {a}, {b}, ARGUMENTS)"

    def call(self, a, b):
        items, callers = list(a), {item: item.variables for item in a}
        for i in items:
            i.variables = {"a": a[i], "b": b[i], "c": i.queries["group_seed()"]}
            i.variables |= {0: a[i], 1: b[i], 2: 2, 3: 3}
        Block([*self.starts(), self.body]).run(items, {"return": []})
        results = {i: sum(i.variables[v] * w for v, w in WEIGHTS.items()) for i in items}
        for n, word in enumerate(self.words()):
            for item, x in word.values(items).items():
                results[item] += (2 * n + 19) * x
        for item, variables in callers.items():
            item.variables = variables
        return {item: result & UINT_MAX for item, result in results.items()}


class CalledKernel(Function):
    """It cannot be given private memory, so it has its own, and leaves its result in the output."""

    def head(self):
        item = "global uint *out, uint calls, local uint *shared"
        return (
            f"{self.attributes}kernel void {self.name}({item}, uint a, uint b, SHARED_PARAMETERS)"
        )

    def definition(self, kernel):
        start = "struct item item = {out, calls, shared}, *me = &item;\n"
        start += kernel.setup(array for array in kernel.arrays if array.space == "private")
        return self.text(self.head(), start, KERNEL_ENDING)

    def call_text(self, a, b):
        arguments = f"me->out, me->calls, me->shared, {a}, {b}, SHARED_ARGUMENTS"
        return f"({self.name}({arguments}), me->out[WORDS - 1])"

    def call(self, a, b):
        callers = {item: (item.calls, item.memories["private"]) for item in a}
        for item in a:
            item.memories["private"] = Memory()
        results = super().call(a, b)
        for item, old in callers.items():
            item.calls, item.memories["private"] = old
        return results


@dataclass
class FunctionCall(Expression):
    function: Function
    a: Expression
    b: Expression

    def __str__(self):
        return self.function.call_text(self.a, self.b)

    def values(self, items):
        return self.function.call(self.a.values(items), self.b.values(items))


def parameters(arrays):
    return ", ".join(["uint zero", *(array.parameter() for array in arrays)])


def arguments(arrays):
    return ", ".join(["zero", *map(str, arrays)])


@dataclass
class Kernel:
    main: Function
    helpers: list
    leaves: list
    # Those that are arguments come first.
    arrays: list
    launch: Launch
    features: set
    # Whether `zero` comes in a structure.
    is_boxed: bool

    A = Scrambled(Binary(Name("group_seed()"), "+", Name("item_id()")))
    B = Name("item_id()")

    def setup(self, arrays):
        return "".join(setup(array, prod(self.launch.local)) for array in arrays)

    def start(self):
        shares = bool(self.features & {"barriers", "sub-groups"})
        text = "uint zero = box.word;\n" * self.is_boxed
        text += "local uint shared[2 * MAX_ITEMS];\n" * shares
        shared = "shared" if shares else "0"
        text += f"struct item item = {{out + WORDS * unique_id(), 0, {shared}}}, *me = &item;\n"
        text += self.setup(array for array in self.arrays if not array.is_buffer)
        text += f"{Barrier()}\n" * any(array.space == "local" for array in self.arrays)
        return f"{text}uint a = {self.A}, b = {self.B};\n"

    def source(self, is_linked):
        """A linked program compiles this twice, and has the helpers where LINKED is defined."""
        shared = [array for array in self.arrays if array.space != "private"]
        own = parameters(array for array in self.arrays if array.is_argument)
        own = own.replace("uint zero", "struct box box", self.is_boxed)
        head = f"{self.main.attributes}kernel void {self.main.name}(global uint *out, {own})"
        code = self.main.text(head, self.start(), KERNEL_ENDING)
        helpers = "".join(each.definition(self) for each in self.helpers)
        heads = "".join(f"{each.head()};\n" for each in self.helpers)
        code = (
            f"#ifdef LINKED\n{helpers}#else\n{heads}{code}#endif\n" if is_linked else helpers + code
        )
        macros = {
            "NAMED(tag)": f"{self.main.name}_##tag",
            "PARAMETERS": parameters(self.arrays),
            "ARGUMENTS": arguments(self.arrays),
            "SHARED_PARAMETERS": parameters(shared),
            "SHARED_ARGUMENTS": arguments(shared),
        }
        return "".join(
            [
                *(f"#define {name} {text}\n" for name, text in macros.items()),
                *dict.fromkeys(array.type.layout.definition() for array in self.arrays),
                *(leaf.definition() for leaf in self.leaves if f"{leaf.name}(" in code),
                code,
                *(f"#undef {name.partition('(')[0]}\n" for name in macros),
            ]
        )

    def job(self):
        """As run-guarded takes it."""
        words = WORDS * prod(self.launch.local) * prod(self.launch.groups)
        arrays = [array.argument() for array in self.arrays if array.is_argument]
        return f"{self.main.name}:{self.launch}:{','.join([f'u32={words}', '0', *arrays])}"

    def run(self):
        """Each element that changes, by argument and index, with its value and its origin."""
        changes = {}
        for items in self.launch.make_groups():
            for item, result in self.main.call(self.A.values(items), self.B.values(items)).items():
                item.out[WORDS - 1] = ("the final state", result)
                for n, (call, x) in item.out.items():
                    index = item.queries["unique_id()"] * WORDS + n
                    if x != scramble(index):
                        changes[0, index] = x, call
        for key, x in items[0].memories["global"].values.items():
            array = key[0]
            if x != array.initial(key):
                changes[FIRST_ARGUMENT + array.number, key[2]] = x, array
        return changes
