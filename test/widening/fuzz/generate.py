"""Seeded kernels that are valid: each barrier and call is reached by all whom it needs."""

import copy
from dataclasses import dataclass, replace

import scalars
import tree
from arithmetic import VARIABLES, Numbers
from collectives import COLLECTIVES, PASS_AROUND_SUB_GROUP
from data import Data
from draws import Dice, random_features, random_launch
from formulas import FORMULAS, GROUP_FUNCTIONS, Formula, GroupCall
from functions import CalledKernel, Function, FunctionCall, Kernel
from indices import Indices
from machine import QUERIES, ROW_QUERIES, SUB_GROUP_QUERIES, Scope
from scalars import Binary, Constant, Name
from storage import Storage
from tree import Assign, Block

MAX_DEPTH = 4
MAX_LOOP_DEPTH = 3


@dataclass(frozen=True)
class Place:
    scope: Scope
    # The scope of what each jump would leave. A jump is allowed only where the scope is still that.
    targets: dict
    depth: int = 0
    # The scope of each enclosing loop's counter.
    counters: tuple = ()
    # Between two barriers, where all may read local memory and none may write it.
    is_reading: bool = False

    def inside(self, scope, *targets):
        return replace(
            self,
            scope=scope,
            targets=self.targets | dict.fromkeys(targets, scope),
            depth=self.depth + 1,
        )


class Generator:
    def __init__(self, seed, allowed):
        self.name, self.random = f"seed{seed}", Dice(seed)
        self.pick, self.chance = self.random.pick, self.random.chance
        self.features = random_features(self.random, allowed)
        self.has_sub_groups = "sub-groups" in self.features
        self.has_barriers = "barriers" in self.features
        self.queries = QUERIES | (SUB_GROUP_QUERIES if self.has_sub_groups else ROW_QUERIES)
        self.launch = random_launch(self.random)
        self.indices = Indices(self.random, self.features, self.launch)
        self.numbers = Numbers(self.random, self.features, self.value)
        self.storage = Storage(self.random, self.features, self.launch, self.indices, self.numbers)
        self.data = Data(
            self.name, self.random, self.features, self.indices, self.numbers, self.storage
        )
        # Some kernels diverge only away from their calls, which may be compiled another way.
        self.call_scope = self.pick([Scope.GROUP, Scope.SUB_GROUP] + [Scope.LANE] * 5)
        # Inside some loops there is no call at all, and each lane may run those alone.
        self.is_silent = False
        self.helpers = []
        self.statements_left = 0
        self.labels = 0

    def narrower(self, scope):
        calling = max(scope, self.call_scope)
        return self.pick([scope, calling, calling, self.pick(list(Scope)[scope:])])

    def targets(self):
        element = scalars.Element(self.pick(VARIABLES))
        return VARIABLES + [element] * ("private" in self.features)

    def atom(self, place, scope):
        choices = [Name(query) for query, own in self.queries.items() if own == scope]
        choices += [Name(f"i{n}") for n, own in enumerate(place.counters) if own <= scope]
        if scope == Scope.LANE:
            choices += VARIABLES + self.targets()
        return self.pick(choices)

    def value(self, place, scope):
        """An expression with no call in it."""
        left = self.atom(place, scope)
        if scope == Scope.LANE and "ids" in self.features and self.chance(0.1):
            left = self.indices.word()
        if scope == Scope.LANE and "builtins" in self.features and self.chance(0.25):
            return Formula(self.pick(list(FORMULAS)), left, self.atom(place, scope))
        if self.chance(0.3):
            return left
        right = self.atom(place, self.pick(list(Scope)[: scope + 1]))
        if self.chance(0.3):
            right = Constant(self.random.getrandbits(32))
        both = Binary(left, self.pick("+-*^"), right)
        return scalars.Scrambled(both) if self.chance(0.25) else both

    def call(self, place, scope):
        """A sub-group call if one is allowed here whose result is the same within `scope`."""
        choices = [
            collective
            for collective in COLLECTIVES
            if place.scope <= min(collective.needs, self.call_scope) and collective.gives <= scope
        ]
        if not choices or self.is_silent or not self.has_sub_groups:
            return self.value(place, scope)
        return scalars.SubGroupCall(self.pick(choices), self.value(place, Scope.LANE))

    def small(self, place, scope, limit):
        operand = (self.call if self.chance(0.2) else self.value)(place, scope)
        if scope == Scope.GROUP or self.chance(0.6):
            polls = "polls" in self.features and self.chance(0.3)
            seed = Name("polled_seed()" if polls else "group_seed()")
            if self.storage.inputs and self.chance(0.2):
                seed = self.data.uniform_word(place)
            operand = scalars.Scrambled(Binary(operand, "+", seed))
        return Binary(operand, "%", Constant(limit))

    def condition(self, place, scope):
        if self.chance(0.12):
            right = self.condition(place.inside(scope), scope)
            return scalars.ShortCircuit(
                self.condition(place, scope), self.pick(["&&", "||"]), right
            )
        if scope == Scope.LANE and "ids" in self.features and self.chance(0.4):
            return self.indices.comparison()
        if scope > Scope.GROUP and self.has_sub_groups and self.chance(0.15):
            query = "get_sub_group_id()" if scope == Scope.SUB_GROUP else "get_sub_group_local_id()"
            return Binary(Name(query), self.pick(["<", "==", "!="]), Constant(self.pick([0, 1, 2])))
        return Binary(self.small(place, scope, 4), "<", Constant(self.pick([1, 2, 2, 3])))

    def right_side(self, place):
        kind = self.random.random()
        operand = self.value(place, Scope.LANE)
        helpers = [function for function, scope in self.helpers if place.scope <= scope]
        if self.is_silent:
            return operand
        if kind < 0.5 and helpers and not place.is_reading:
            return FunctionCall(self.pick(helpers), operand, self.value(place, Scope.LANE))
        if (
            kind > 0.9
            and self.has_sub_groups
            and place.scope <= min(Scope.SUB_GROUP, self.call_scope)
        ):
            return scalars.SubGroupCall(PASS_AROUND_SUB_GROUP, operand)
        if kind > 0.8:
            scope = self.narrower(place.scope)
            arms = [self.call(place.inside(scope), Scope.LANE) for _ in range(2)]
            return scalars.Choice(self.condition(place, scope), *arms)
        return self.call(place, Scope.LANE)

    def assignment(self, place):
        weights = self.data.kinds(place) | self.numbers.kinds()
        kinds = [kind for kind, weight in weights.items() for _ in range(weight)]
        if kinds and self.chance(0.5 if self.has_sub_groups or self.helpers else 0.8):
            return self.pick(kinds)(place)
        target = self.pick(self.targets())
        if "private" in self.features and self.chance(0.3):
            odd = Binary(self.value(place, self.pick(list(Scope))), "&", Constant(1))
            target = scalars.Either(odd, tuple(self.random.sample("abc", 2)))
        if self.chance(0.15):
            return Assign(target, self.value(place, self.pick(list(Scope))))
        return Assign(target, Binary(target, self.pick("+^"), self.right_side(place)))

    def barrier(self, place):
        passed = scalars.PassAroundGroup(
            self.value(place, Scope.LANE), self.random.randrange(1, 20)
        )
        if self.chance(0.2):
            passed = GroupCall(self.pick(list(GROUP_FUNCTIONS)), passed.operand)
        target = self.pick(VARIABLES)
        return Assign(target, Binary(target, "+", passed))

    def reading(self, place):
        """No jump may skip the second barrier."""
        inside = replace(place, targets={}, is_reading=True)
        store, load = self.data.exchange(place)
        more = [self.statement(inside)] if self.chance(0.3) else []
        return Block([store, tree.Barrier(), load, *more, tree.Barrier()])

    def branch(self, place):
        block = self.block(place)
        jumps = [keyword for keyword, scope in place.targets.items() if scope == place.scope]
        if jumps and self.chance(0.5 if len(jumps) > 1 else 0.25):
            block.append(tree.Jump(self.pick(jumps)))
        return block

    def if_(self, place):
        scope = self.narrower(place.scope)
        condition, inside = self.condition(place, scope), place.inside(scope)
        then = self.branch(inside)
        otherwise = self.branch(inside) if self.chance(0.5) else Block()
        if self.chance(0.15):
            # An optimiser would like to hoist or sink these.
            twin, first = self.assignment(inside), self.chance(0.5)
            for block in then, otherwise:
                jumps = bool(block) and isinstance(block[-1], tree.Jump)
                block.insert(0 if first else len(block) - jumps, copy.copy(twin))
        return tree.If(condition, then, otherwise)

    def silently(self, is_silent, make):
        was_silent = self.is_silent
        self.is_silent |= is_silent
        made = make()
        self.is_silent = was_silent
        return made

    def switch(self, place):
        scope, count = self.narrower(place.scope), self.pick([3, 4])
        selector = self.small(place, scope, count + self.pick([0, 2]))
        inside, cases, falls = place.inside(scope, "break"), [], False
        for _ in range(count):
            # Nothing says whether lanes that fall into a case meet those that chose it.
            is_open = falls and scope == Scope.LANE and self.has_sub_groups
            case = self.silently(is_open, lambda: self.branch(inside))
            falls = self.chance(0.25)
            cases.append(case if falls else Block([*case, tree.Jump("break")]))
        return tree.Switch(selector, cases)

    def labelled(self, place):
        """The way in goes to two of the labels, so a cycle among them is often irreducible."""
        scope, count = self.narrower(place.scope), self.pick([3, 4, 5])
        self.labels += 1
        bound = Binary(self.small(place, self.pick([scope, Scope.GROUP]), 5), "+", Constant(2))
        made = tree.Labelled(f"label{self.labels}", len(place.counters), bound, [])
        jumps = [f"goto {made.label(n)}" for n in range(1, count + 1)]
        inside = replace(place.inside(scope, *jumps), counters=(*place.counters, scope))

        def case(n):
            jump = Block([tree.Jump(self.pick(jumps[:-1] if n else jumps[1:-1]))])
            statements = self.block(inside, 1) if n else []
            return Block([*statements, tree.If(self.condition(inside, scope), jump)])

        is_open = scope == Scope.LANE and self.has_sub_groups
        made.cases = self.silently(is_open, lambda: [case(n) for n in range(count)])
        return made

    def loop(self, place):
        is_silent = self.has_sub_groups and self.chance(0.35)
        return self.silently(is_silent, lambda: self.loop_of_any_form(place))

    def loop_of_any_form(self, place):
        scope, form = self.narrower(place.scope), self.pick(list(tree.LOOP_FORMS))
        if self.has_barriers and self.chance(0.4):
            scope = place.scope
        if form == "endless":
            # Nothing follows it for those who enter, so only some do.
            if place.targets.get("return", -1) < place.scope:
                return self.loop_of_any_form(place)
            scope = place.targets["return"]
        # Lanes may also leave a loop whose bound they share.
        bound = self.small(place, self.pick([scope, scope, Scope.GROUP]), 5)
        if self.chance(0.15):
            bound = Constant(self.pick([2, 3]))
        inside = place.inside(scope, "break", "continue")
        if form == "endless":
            del inside.targets["break"]
        inside = replace(inside, counters=(*place.counters, scope))
        condition = Constant(1)
        if form not in ("forever", "endless") and self.chance(0.3):
            condition = Binary(self.small(inside, scope, 8), "!=", Constant(0))
        last = Block([self.assignment(inside)] if form in ("forever", "endless") else [])
        loop = tree.Loop(form, len(place.counters), bound, condition, self.block(inside, 3), last)
        return tree.If(self.condition(place, scope), Block([loop])) if form == "endless" else loop

    def statement(self, place):
        self.statements_left -= 1
        if place.depth >= MAX_DEPTH or self.statements_left < 0:
            return self.assignment(place)
        kinds = [self.assignment] * (1 + 2 * place.depth) + [self.if_] * 6 + [self.switch]
        if len(place.counters) < MAX_LOOP_DEPTH:
            kinds += [self.loop] * 4 + [self.labelled] * 8 * ("goto" in self.features)
        return self.pick(kinds)(place)

    def block(self, place, longest=2):
        count = self.random.randint(1, longest) if self.statements_left > 0 else 1
        block = Block(self.statement(place) for _ in range(count))
        if place.scope == Scope.GROUP:
            if self.has_barriers and self.chance(0.6):
                block.insert(self.random.randint(0, count), self.barrier(place))
            if self.storage.locals and not place.is_reading and self.chance(0.5):
                block.insert(self.random.randint(0, count), self.reading(place))
        return block

    def body(self, scope, statements):
        """After its first part, some lanes may return while others go on."""
        body, counts = Block(), [statements // 2, statements - statements // 2]
        self.random.shuffle(counts)
        for part, count in zip([scope, self.narrower(scope)], counts):
            self.statements_left = count
            place = Place(part, {"return": part})
            while self.statements_left > 0:
                body.extend(self.block(place, 1))
            body.append(self.assignment(place))
        return body

    def function(self, kind, name, body, attributes):
        text = "".join(f"__attribute__(({attribute}))\n" for attribute in attributes)
        return kind(name, body, self.numbers.vectors, self.data.pointer_starts(), text)

    def kernel(self, statements):
        calls = Block()
        for feature, kind in {"helpers": Function, "kernel-calls": CalledKernel}.items():
            if feature in self.features and (kind is Function or self.chance(0.5)):
                scope = self.narrower(Scope.GROUP)
                body, attributes = (
                    self.body(scope, statements // 2),
                    ["noinline"] * self.chance(0.6),
                )
                helper = self.function(kind, f"{self.name}_helper{len(calls)}", body, attributes)
                self.helpers.append((helper, scope))
                calls.append(Assign(VARIABLES[0], FunctionCall(helper, *VARIABLES[:2])))
        body = self.body(Scope.GROUP, self.random.randint(1, statements))
        if self.storage.locals and self.chance(0.7):
            body.insert(0, self.reading(Place(Scope.GROUP, {})))
        text = str(body)
        body[:0] = [call for call in calls if call.value.function.name not in text]
        helpers = [function for function, _ in self.helpers]
        attributes = []
        if self.has_sub_groups and (self.launch.sub_group_size != 8 or self.chance(0.5)):
            attributes.append(f"intel_reqd_sub_group_size({self.launch.sub_group_size})")
        if self.chance(0.3):
            attributes.append(f"reqd_work_group_size{(*self.launch.local, 1, 1)[:3]}")
        if self.chance(0.03):
            attributes.append(f"vec_type_hint({self.numbers.type()})")
        main = self.function(Function, self.name, body, attributes)
        return Kernel(
            main,
            helpers,
            self.data.leaves,
            self.storage.arrays,
            self.launch,
            self.features,
            self.chance(0.1),
        )


def generate(seed, statements, allowed):
    return Generator(seed, allowed).kernel(statements)
