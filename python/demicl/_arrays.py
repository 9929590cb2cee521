"""The BLAS on PyOpenCL arrays. Each function waits for its operands' events, and never blocks."""

import numpy as np
import pyopencl as cl
from numpy.typing import DTypeLike
from pyopencl.array import Array

from ._library import BATCH_ITEM, COLUMN_MAJOR, ROW_MAJOR, TYPES, Matrix, Scalar, Vector, enqueue

ROUNDINGS = ["rte", "rtz", "rtp", "rtn"]


def type_code(dtype: DTypeLike) -> int:
    if np.dtype(dtype) not in TYPES:
        raise TypeError(f"{np.dtype(dtype)} is none of {', '.join(map(str, TYPES))}")
    return TYPES.index(np.dtype(dtype))


def checked_queue(queue: cl.CommandQueue | None, **arrays: Array) -> cl.CommandQueue:
    if queue is not None and not isinstance(queue, cl.CommandQueue):
        raise TypeError(f"queue is a {type(queue).__name__}, not a pyopencl.CommandQueue")
    for name, array in arrays.items():
        if not isinstance(array, Array):
            raise TypeError(f"{name} is a {type(array).__name__}, not a pyopencl.array.Array")
        type_code(array.dtype)
        if array.size and not isinstance(array.base_data, cl.MemoryObjectHolder):
            raise TypeError(f"{name} is in shared virtual memory, and the BLAS needs a buffer")
        if any(count % array.dtype.itemsize for count in (array.offset, *array.strides)):
            raise ValueError(f"{name} has an offset or a stride that splits an element")
        queue = queue or array.queue
    if not queue:
        raise ValueError("the arrays have no queue, and none was given")
    for name, array in arrays.items():
        if array.context != queue.context:
            raise ValueError(f"{name} is on another context than the queue")
    return queue


def buffer_of(array: Array) -> int | None:
    return array.base_data.int_ptr if isinstance(array.base_data, cl.MemoryObjectHolder) else None


def offset_of(array: Array) -> int:
    return int(array.offset // array.dtype.itemsize)


def steps_of(array: Array) -> list[int]:
    return [stride // array.dtype.itemsize for stride in array.strides]


def as_vector(array: Array) -> Vector:
    """For an array without gaps."""
    return Vector(buffer_of(array), offset_of(array), array.size, 1)


def packed_copy(queue: cl.CommandQueue, array: Array) -> Array:
    """In C order. PyOpenCL cannot copy an array with gaps, so each longest line is one item."""
    result = Array(queue, array.shape, array.dtype)
    if not array.size:
        return result
    axes = sorted(zip(array.shape, steps_of(array), steps_of(result))) or [(1, 1, 1)]
    length, step, result_step = axes.pop()
    counts, *steps = np.array(axes, np.intp).reshape(-1, 3).T
    lines = np.indices([1, *counts])[1:].reshape(len(axes), array.size // length)
    items = np.zeros(lines.shape[1], BATCH_ITEM)
    items["alpha"] = 1
    items["a"] = offset_of(array) + min(0, step * (length - 1)) + steps[0] @ lines
    items["c"] = steps[1] @ lines
    x = Vector(buffer_of(array), 0, length, step)
    y = Vector(buffer_of(result), 0, length, result_step)
    arguments = type_code(array.dtype), len(items), items.ctypes.data, x, y
    result.add_event(enqueue("axpby_batched", queue, array.events, *arguments))
    return result


def without_gaps(queue: cl.CommandQueue, array: Array) -> Array:
    return array if array.flags.forc else packed_copy(queue, array)


def as_matrices(array: Array, is_column: bool = False) -> tuple[Matrix, int] | None:
    """The first of a stack, and the distance to the next; None if BLAS has no such strides."""
    axes = list(zip(array.shape, steps_of(array)))
    if array.ndim == 1:
        axes.insert(is_column, (1, 0))
    *stack, (rows, row_step), (columns, column_step) = axes
    stack = [axis for axis in stack if axis[0] > 1]
    distance = stack[-1][1] if stack else 0
    if distance < 0 or any(a[1] != b[0] * b[1] for a, b in zip(stack, stack[1:])):
        return None
    for layout, lines, leading, length, step in (
        (ROW_MAJOR, rows, row_step, columns, column_step),
        (COLUMN_MAJOR, columns, column_step, rows, row_step),
    ):
        if (length == 1 or step == 1) and (lines == 1 or leading >= length):
            place = buffer_of(array), offset_of(array)
            return Matrix(*place, rows, columns, max(leading, length), layout), distance
    return None


def matmul(a: Array, b: Array, *, queue: cl.CommandQueue | None = None) -> Array:
    """a @ b, for vectors, matrices and stacks. Two stacks must have the same shape."""
    queue = checked_queue(queue, a=a, b=b)
    if a.dtype != b.dtype:
        raise TypeError(f"a is {a.dtype} and b is {b.dtype}. Convert one with demicl.astype.")
    stacks = {each.shape[:-2] for each in (a, b)} - {()}
    if not a.ndim or not b.ndim or a.shape[-1] != b.shape[-2:][0] or len(stacks) > 1:
        raise ValueError(f"the shapes {a.shape} and {b.shape} have no product")
    stack = stacks.pop() if stacks else ()
    result = Array(queue, (*stack, *a.shape[-2:-1], *b.shape[1:][-1:]), a.dtype)
    if not result.size:
        return result
    if not a.size:
        assert isinstance(result.data, cl.MemoryObjectHolder)
        result.add_event(cl.enqueue_fill_buffer(queue, result.data, b"\0", 0, result.nbytes))
        return result

    a = a if as_matrices(a) else packed_copy(queue, a)
    b = b if as_matrices(b, is_column=True) else packed_copy(queue, b)
    left, right = as_matrices(a), as_matrices(b, is_column=True)
    assert left and right
    rows, columns = left[0].rows, right[0].columns
    out = Matrix(buffer_of(result), 0, rows, columns, columns, ROW_MAJOR), rows * columns
    count = result.size // (rows * columns)
    arguments = type_code(a.dtype), count, Scalar(1), *left, *right, Scalar(0), *out
    result.add_event(enqueue("gemm_strided", queue, [*a.events, *b.events], *arguments))
    return result


def nrm2(x: Array, *, queue: cl.CommandQueue | None = None) -> Array:
    """The Euclidean norm of all elements, as a real array of no dimensions. No square overflows."""
    queue = checked_queue(queue, x=x)
    result = Array(queue, (), np.finfo(x.dtype).dtype)
    x = without_gaps(queue, x)
    arguments = type_code(x.dtype), as_vector(x), buffer_of(result), 0
    result.add_event(enqueue("nrm2", queue, x.events, *arguments))
    return result


def astype(
    x: Array, dtype: DTypeLike, *, rounding: str = "rte", queue: cl.CommandQueue | None = None
) -> Array:
    """A copy in another type. Between float16 and another real type, it is rounded once as asked.

    `rounding` is one of OpenCL's suffixes: rte, rtz, rtp or rtn.
    """
    queue = checked_queue(queue, x=x)
    codes = type_code(x.dtype), type_code(dtype)
    if rounding not in ROUNDINGS:
        raise ValueError(f"the rounding {rounding!r} is none of {', '.join(ROUNDINGS)}")
    if x.dtype == dtype:
        return packed_copy(queue, x)
    if sorted(codes) not in ([0, 1], [0, 2]):
        raise TypeError(
            f"this converts between float16 and float32 or float64, not from {x.dtype} to"
            f" {np.dtype(dtype)}. Use the array's own astype."
        )
    x = without_gaps(queue, x)
    result = Array(queue, x.shape, np.dtype(dtype), order="C" if x.flags.c_contiguous else "F")
    arguments = codes[0], as_vector(x), codes[1], as_vector(result), ROUNDINGS.index(rounding)
    result.add_event(enqueue("convert", queue, x.events, *arguments))
    return result
