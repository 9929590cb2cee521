"""Seeded kernels that are valid: each barrier and call is reached by all whom it needs."""

import copy
import random
from dataclasses import dataclass, replace

import tree
from machine import COLLECTIVES, PASS_AROUND_SUB_GROUP, QUERIES, Scope
from tree import Assign, Binary, Block, Constant, Name

SHAPES = [(12,), (32,), (37,), (64,), (70,), (3,), (8, 3), (5, 7), (16, 2, 2), (3, 4, 3), (1, 19)]
VARIABLES = [Name("a"), Name("b"), Name("c")]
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

    def inside(self, scope, *targets):
        return replace(
            self,
            scope=scope,
            targets=self.targets | dict.fromkeys(targets, scope),
            depth=self.depth + 1,
        )


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        # Some kernels diverge only away from their calls, which may be compiled another way.
        self.call_scope = self.pick([Scope.GROUP, Scope.SUB_GROUP] + [Scope.LANE] * 5)
        self.has_barriers = self.chance(0.6)
        self.polls = self.chance(0.3)
        # Inside some loops there is no call at all, and each lane may run those alone.
        self.is_silent = False
        self.helpers = []
        self.statements_left = 0

    def pick(self, choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def narrower(self, scope):
        calling = max(scope, self.call_scope)
        return self.pick([scope, calling, calling, self.pick(list(Scope)[scope:])])

    def atom(self, place, scope):
        choices = [Name(query) for query, own in QUERIES.items() if own == scope]
        choices += [Name(f"i{n}") for n, own in enumerate(place.counters) if own <= scope]
        if scope == Scope.LANE:
            choices += VARIABLES * 2 + [tree.Element(self.pick(VARIABLES))]
        return self.pick(choices)

    def value(self, place, scope):
        """An expression with no call in it."""
        left = self.atom(place, scope)
        if self.chance(0.3):
            return left
        right = self.atom(place, self.pick(list(Scope)[: scope + 1]))
        if self.chance(0.3):
            right = Constant(self.random.getrandbits(32))
        both = Binary(left, self.pick("+-*^"), right)
        return tree.Scrambled(both) if self.chance(0.5) else both

    def call(self, place, scope):
        """A sub-group call if one is allowed here whose result is the same within `scope`."""
        choices = [
            collective
            for collective in COLLECTIVES
            if place.scope <= min(collective.needs, self.call_scope) and collective.gives <= scope
        ]
        if not choices or self.is_silent:
            return self.value(place, scope)
        return tree.SubGroupCall(self.pick(choices), self.value(place, Scope.LANE))

    def small(self, place, scope, limit):
        operand = (self.call if self.chance(0.2) else self.value)(place, scope)
        if scope == Scope.GROUP or self.chance(0.6):
            seed = "polled_seed()" if self.polls and self.chance(0.3) else "group_seed()"
            operand = tree.Scrambled(Binary(operand, "+", Name(seed)))
        return Binary(operand, "%", Constant(limit))

    def condition(self, place, scope):
        if self.chance(0.25):
            right = self.condition(place.inside(scope), scope)
            return tree.ShortCircuit(self.condition(place, scope), self.pick(["&&", "||"]), right)
        if scope > Scope.GROUP and self.chance(0.15):
            query = "get_sub_group_id()" if scope == Scope.SUB_GROUP else "get_sub_group_local_id()"
            return Binary(Name(query), self.pick(["<", "==", "!="]), Constant(self.pick([0, 1, 2])))
        return Binary(self.small(place, scope, 4), "<", Constant(self.pick([1, 2, 2, 3])))

    def right_side(self, place):
        kind = self.random.random()
        operand = self.value(place, Scope.LANE)
        helpers = [function for function, scope in self.helpers if place.scope <= scope]
        if self.is_silent:
            return operand
        if kind < 0.15 and helpers:
            return tree.FunctionCall(self.pick(helpers), operand, self.value(place, Scope.LANE))
        if kind > 0.9 and place.scope <= min(Scope.SUB_GROUP, self.call_scope):
            return tree.SubGroupCall(PASS_AROUND_SUB_GROUP, operand)
        if kind > 0.8:
            scope = self.narrower(place.scope)
            arms = [self.call(place.inside(scope), Scope.LANE) for _ in range(2)]
            return tree.Choice(self.condition(place, scope), *arms)
        return self.call(place, Scope.LANE)

    def assignment(self, place):
        target = self.pick([*VARIABLES, tree.Element(self.pick(VARIABLES))])
        if self.chance(0.15):
            return Assign(target, self.value(place, self.pick(list(Scope))))
        return Assign(target, Binary(target, self.pick("+^"), self.right_side(place)))

    def barrier(self, place):
        passed = tree.PassAroundGroup(self.value(place, Scope.LANE), self.random.randrange(1, 20))
        target = self.pick(VARIABLES)
        return Assign(target, Binary(target, "+", passed))

    def branch(self, place):
        block = self.block(place)
        jumps = [keyword for keyword, scope in place.targets.items() if scope == place.scope]
        if jumps and self.chance(0.5 if "break" in jumps else 0.25):
            block.append(tree.Jump(self.pick(jumps)))
        return block

    def if_(self, place):
        scope = self.narrower(place.scope)
        condition, inside = self.condition(place, scope), place.inside(scope)
        then = self.branch(inside)
        otherwise = self.branch(inside) if self.chance(0.5) else Block()
        if self.chance(0.3):
            # An optimiser would like to hoist or sink these.
            twin, first = self.assignment(inside), self.chance(0.5)
            for block in then, otherwise:
                jumps = bool(block) and isinstance(block[-1], tree.Jump)
                block.insert(0 if first else len(block) - jumps, copy.copy(twin))
        return tree.If(condition, then, otherwise)

    def switch(self, place):
        scope, count = self.narrower(place.scope), self.pick([3, 4])
        selector = self.small(place, scope, count + self.pick([0, 2]))
        inside = place.inside(scope, "break")
        return tree.Switch(selector, [self.branch(inside) for _ in range(count)])

    def loop(self, place):
        was_silent = self.is_silent
        self.is_silent |= self.chance(0.35)
        loop = self.loop_of_any_form(place)
        self.is_silent = was_silent
        return loop

    def loop_of_any_form(self, place):
        scope, form = self.narrower(place.scope), self.pick(list(tree.LOOP_FORMS))
        if self.has_barriers and self.chance(0.4):
            scope = place.scope
        # Lanes may also leave a loop whose bound they share.
        bound = self.small(place, self.pick([scope, scope, Scope.GROUP]), 5)
        if self.chance(0.15):
            bound = Constant(self.pick([2, 3]))
        inside = place.inside(scope, "break", "continue")
        inside = replace(inside, counters=(*place.counters, scope))
        condition = Constant(1)
        if form != "forever" and self.chance(0.3):
            condition = Binary(self.small(inside, scope, 8), "!=", Constant(0))
        last = Block([self.assignment(inside)] if form == "forever" else [])
        return tree.Loop(form, len(place.counters), bound, condition, self.block(inside, 3), last)

    def statement(self, place):
        self.statements_left -= 1
        if place.depth >= MAX_DEPTH or self.statements_left < 0:
            return self.assignment(place)
        kinds = [self.assignment] * (1 + 2 * place.depth) + [self.if_] * 4 + [self.switch]
        return self.pick(kinds + [self.loop] * 3 * (len(place.counters) < MAX_LOOP_DEPTH))(place)

    def block(self, place, longest=2):
        count = self.random.randint(1, longest) if self.statements_left > 0 else 1
        block = Block(self.statement(place) for _ in range(count))
        if self.has_barriers and place.scope == Scope.GROUP and self.chance(0.6):
            block.insert(self.random.randint(0, count), self.barrier(place))
        return block

    def function(self, name, scope, statements):
        """After its first part, some lanes may return while others go on."""
        body = Block()
        for part in scope, self.narrower(scope):
            self.statements_left = statements // 2
            place = Place(part, {"return": part})
            while self.statements_left > 0:
                body.extend(self.block(place, 1))
            body.append(self.assignment(place))
        return tree.Function(name, body)

    def kernel(self, name, statements):
        for n in range(self.pick([0, 1, 1, 2])):
            scope = self.narrower(Scope.GROUP)
            self.helpers.append((self.function(f"{name}_helper{n}", scope, 2), scope))
        main = self.function(name, Scope.GROUP, statements)
        helpers = [function for function, _ in self.helpers]
        return tree.Kernel(main, helpers, self.pick([4, 8, 8, 16, 32]), self.pick(SHAPES))


def generate(seed, statements):
    return Generator(seed).kernel(f"seed{seed}", statements)
