"""Makes a failing kernel smaller, one step at a time. The interpreter refuses undefined steps."""

from scalars import Expression
from tree import Block
from vectors import Literal, Word


def blocks_of(statement):
    if isinstance(statement, Block):
        return [statement]
    parts = getattr(statement, "cases", vars(statement).values())
    return [part for part in parts if isinstance(part, Block)]


def shrink_statements(block, still_fails):
    """Drops each statement, or puts one of its blocks in its place."""
    for n in reversed(range(len(block))):
        statement = block.pop(n)
        if still_fails():
            continue
        block.insert(n, statement)
        for inner in blocks_of(statement):
            if inner and inner is not statement:
                block[n] = inner
                if still_fails():
                    break
                block[n] = statement
        for inner in blocks_of(block[n]):
            shrink_statements(inner, still_fails)


def shrink_expressions(node, still_fails):
    """Puts an operand of the same type in the place of each expression."""
    if isinstance(node, list):
        for each in node:
            shrink_expressions(each, still_fails)
        return
    for field, part in vars(node).items():
        if isinstance(part, Expression) and field not in ("target", "bound"):
            while replace_by_operand(node, field, still_fails):
                pass
        if isinstance(part, Expression) or field in ("then", "otherwise", "body", "last", "cases"):
            shrink_expressions(getattr(node, field), still_fails)


def replace_by_operand(node, field, still_fails):
    old = getattr(node, field)
    # These stand between plain values and tuples.
    if isinstance(old, Literal | Word):
        return False
    for operand in vars(old).values():
        if isinstance(operand, Expression) and operand.type == old.type:
            setattr(node, field, operand)
            if still_fails():
                return True
            setattr(node, field, old)
    return False


def shrink(kernel, still_fails):
    functions = [kernel.main, *reversed(kernel.helpers)]
    for function in functions:
        shrink_statements(function.body, still_fails)
    for function in functions:
        shrink_expressions(function.body, still_fails)
    for helper in functions[1:]:
        if not any(helper.name in str(each.body) for each in [kernel.main, *kernel.helpers]):
            kernel.helpers.remove(helper)
