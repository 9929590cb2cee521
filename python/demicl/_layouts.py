"""How arrays of any strides become the matrices of a batch. Steps count elements, not bytes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

ROW_MAJOR, COLUMN_MAJOR = 0, 1
Numbers = tuple[int, ...]
# A length, and then each array's step along it.
Axis = tuple[int, ...]


class Form(NamedTuple):
    rows: int
    columns: int
    leading: int
    layout: int


class Product(NamedTuple):
    shape: Numbers
    strides: Numbers  # of a new result, in bytes
    size: int
    # None for an operand that has to go by way of a copy.
    a: Form | None
    b: Form | None
    c: Form | None
    stack: list[Axis]


def c_strides(shape: Numbers, itemsize: int) -> Numbers:
    return tuple(itemsize * prod(max(1, n) for n in shape[i + 1 :]) for i in range(len(shape)))


@lru_cache(maxsize=1024)
def reach_of(shape: Numbers, strides: Numbers) -> tuple[int, int]:
    """From the first element to the lowest and to the highest."""
    spans = [(n - 1) * stride for n, stride in zip(shape, strides)]
    return sum(min(0, span) for span in spans), sum(max(0, span) for span in spans)


def steps_of(strides: Numbers, itemsize: int) -> Numbers:
    if any(stride % itemsize for stride in strides):
        raise ValueError(f"one of the strides {strides} splits an element")
    return tuple(stride // itemsize for stride in strides)


def joined(outer: Axis, inner: Axis) -> Axis | None:
    """One axis that walks both, if there is one."""
    if inner[0] == 1:
        return outer
    if all(far == near * inner[0] for far, near in zip(outer[1:], inner[1:])):
        return (outer[0] * inner[0], *inner[1:])
    return None


def fewest_axes(axes: Iterable[Axis]) -> list[Axis]:
    """From the last array's longest step to its shortest."""
    result: list[Axis] = []
    for axis in sorted((axis for axis in axes if axis[0] != 1), key=lambda axis: -abs(axis[-1])):
        both = result and joined(result[-1], axis)
        if both:
            result[-1] = both
        else:
            result.append(axis)
    return result


def form_of(rows: int, row_step: int, columns: int, column_step: int) -> Form | None:
    for layout, lines, leading, length, step in (
        (ROW_MAJOR, rows, row_step, columns, column_step),
        (COLUMN_MAJOR, columns, column_step, rows, row_step),
    ):
        if (length == 1 or step == 1) and (lines == 1 or leading >= length):
            return Form(rows, columns, max(leading, length), layout)
    return None


def broadcast_steps(stack: Numbers, axes: Sequence[Axis]) -> list[int]:
    return [0] * (len(stack) - len(axes)) + [step if n != 1 else 0 for n, step in axes]


def result_shape(a: Numbers, b: Numbers) -> Numbers:
    try:
        if a and b and a[-1] == b[-2:][0]:
            return (*np.broadcast_shapes(a[:-2], b[:-2]), *a[-2:-1], *b[1:][-1:])
    except ValueError:
        pass
    raise ValueError(f"the shapes {a} and {b} have no product")


# A program has few different products, and to plan one takes longer than a small one does.
@lru_cache(maxsize=1024)
def plan_product(
    a_shape: Numbers,
    a_strides: Numbers,
    b_shape: Numbers,
    b_strides: Numbers,
    out_strides: Numbers | None,
    itemsize: int,
) -> Product:
    shape = result_shape(a_shape, b_shape)
    strides = c_strides(shape, itemsize)
    a = list(zip(a_shape, steps_of(a_strides, itemsize)))
    b = list(zip(b_shape, steps_of(b_strides, itemsize)))
    c = list(steps_of(strides if out_strides is None else out_strides, itemsize))
    if len(b) == 1:
        b.append((1, 0))
        c.append(0)
    if len(a) == 1:
        a.insert(0, (1, 0))
        c.insert(-1, 0)
    counts = shape[: len(c) - 2]
    stack = fewest_axes(
        zip(counts, broadcast_steps(counts, a[:-2]), broadcast_steps(counts, b[:-2]), c)
    )
    rows: Axis = (*a[-2], 0, c[-2])
    columns: Axis = (b[-1][0], 0, b[-1][1], c[-1])

    def forms(rows: Axis, columns: Axis) -> tuple[Form | None, Form | None, Form | None]:
        return (
            form_of(rows[0], rows[1], a[-1][0], a[-1][1]),
            form_of(b[-2][0], b[-2][1], columns[0], columns[2]),
            form_of(rows[0], rows[3], columns[0], columns[3]),
        )

    # Members that share a matrix are more rows, or columns, of one product, which reads it once.
    for axis in reversed(stack[:]):
        taller = joined(axis, rows) if axis[2] == 0 else None
        wider = joined(axis, columns) if axis[1] == 0 else None
        if (taller or wider) and all(
            forms(taller or rows, columns if taller else wider or columns)
        ):
            rows, columns = (taller, columns) if taller else (rows, wider or columns)
            stack.remove(axis)
    left, right, result = forms(rows, columns)
    # A few rows with gaps between them are cheaper to copy than such a matrix is to read again.
    is_shared = stack and not any(axis[2] for axis in stack)
    if is_shared and rows[0] < min(64, columns[0]) and a_strides != c_strides(a_shape, itemsize):
        left = None
    return Product(shape, strides, prod(shape), left, right, result, stack)
