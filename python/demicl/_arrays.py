"""The BLAS on PyOpenCL arrays. Each function waits for its operands' events, and never blocks."""

from contextlib import suppress
from functools import lru_cache

import numpy as np
import pyopencl as cl
from numpy.typing import DTypeLike
from pyopencl.array import Array
from pyopencl.tools import get_or_register_dtype

from ._copies import copy_into, packed_copy
from ._layouts import Form, Product, c_strides, plan_product
from ._library import BATCH_ITEM, ONE, ZERO, Matrix, Vector, enqueue
from ._operands import (
    buffer_of,
    checked_queue,
    may_overlap,
    new_result,
    new_temporary,
    place_of,
    type_code,
)

ROUNDINGS = ["rte", "rtz", "rtp", "rtn"]

# PyOpenCL's own operations write kernels, and know no name for this type, unless the program has
# given it one.
with suppress(RuntimeError):
    get_or_register_dtype("half", np.float16)


def as_vector(array: Array) -> Vector:
    """For an array without gaps."""
    return Vector(*place_of(array), array.size, 1)


@lru_cache(maxsize=1024)
def matrix_at(buffer: int, offset: int, form: Form) -> Matrix:
    return Matrix(buffer, offset, *form)


def matrix_of(array: Array, form: Form) -> Matrix:
    """It is shared, and must not be changed."""
    return matrix_at(buffer_of(array).int_ptr, array.offset // array.dtype.itemsize, form)


def without_gaps(queue: cl.CommandQueue, array: Array) -> Array:
    return array if array.flags.forc else packed_copy(queue, array)


def multiply(queue: cl.CommandQueue, plan: Product, a: Array, b: Array, c: Array) -> None:
    assert plan.a and plan.b and plan.c
    left, right, result = matrix_of(a, plan.a), matrix_of(b, plan.b), matrix_of(c, plan.c)
    code, waits = type_code(a.dtype), a.events + b.events + c.events
    count, a_step, b_step, c_step = plan.stack[0] if plan.stack else (1, 0, 0, 0)
    if len(plan.stack) < 2 and min(a_step, b_step, c_step) >= 0:
        operands = left, a_step, right, b_step, ZERO, result, c_step
        event = enqueue("gemm_strided", queue, waits, code, count, ONE, *operands)
    else:
        counts, *steps = np.array(plan.stack).T
        members = np.indices(counts).reshape(len(counts), -1)
        items = np.zeros(members.shape[1], BATCH_ITEM)
        items["alpha"] = 1
        matrices = [Matrix.from_buffer_copy(each) for each in (left, right, result)]
        for name, matrix, step in zip("abc", matrices, steps):
            items[name], matrix.offset = matrix.offset + step @ members, 0
        listed = len(items), items.ctypes.data
        event = enqueue("gemm_batched", queue, waits, code, *listed, *matrices)
    # It follows all the others, and add_event would block once there were a dozen.
    c.events[:] = [event]


def multiply_by_copies(queue: cl.CommandQueue, a: Array, b: Array, out: Array) -> None:
    """Copies only the operands that the BLAS cannot use where they are."""

    def plan_for(c: Array) -> Product:
        return plan_product(a.shape, a.strides, b.shape, b.strides, c.strides, c.dtype.itemsize)

    if not a.size:
        c = new_temporary(queue, out.shape, out.dtype)
        c.add_event(cl.enqueue_fill_buffer(queue, buffer_of(c), b"\0", 0, c.nbytes))
    else:
        c, plan = out, plan_for(out)
        if not plan.c or may_overlap(out, a, b):
            c = new_temporary(queue, out.shape, out.dtype)
            plan = plan_for(c)
        if not plan.a or not plan.b:
            a = a if plan.a else packed_copy(queue, a)
            b = b if plan.b else packed_copy(queue, b)
            plan = plan_for(c)
        multiply(queue, plan, a, b, c)
    if c is not out:
        copy_into(queue, out, c)


def matmul(
    a: Array, b: Array, out: Array | None = None, *, queue: cl.CommandQueue | None = None
) -> Array:
    """a @ b, for vectors, matrices and stacks, which broadcast as in NumPy."""
    queue = (
        checked_queue(queue, a=a, b=b) if out is None else checked_queue(queue, a=a, b=b, out=out)
    )
    dtype = a.dtype
    if b.dtype != dtype:
        raise TypeError(f"a is {dtype} and b is {b.dtype}. Convert one to the other's type.")
    if out is not None and out.dtype != dtype:
        raise TypeError(f"a is {dtype} and out is {out.dtype}")
    plan = plan_product(a.shape, a.strides, b.shape, b.strides, None, dtype.itemsize)
    is_new = out is None
    if out is None:
        out = new_result(queue, a if a.allocator else b, dtype, *plan[:3])
    elif out.shape != plan.shape:
        raise ValueError(f"out has the shape {out.shape}, and the product {plan.shape}")
    if is_new and a.size and plan.size and plan.a and plan.b:
        multiply(queue, plan, a, b, out)
    elif plan.size:
        multiply_by_copies(queue, a, b, out)
    return out


def nrm2(x: Array, *, queue: cl.CommandQueue | None = None) -> Array:
    """The Euclidean norm of all elements, as a real array of no dimensions. No square overflows."""
    queue = checked_queue(queue, x=x)
    real = np.finfo(x.dtype).dtype if x.dtype.kind == "c" else x.dtype
    result = new_result(queue, x, real, (), (), 1)
    x = without_gaps(queue, x)
    result.add_event(
        enqueue("nrm2", queue, x.events, type_code(x.dtype), as_vector(x), *place_of(result))
    )
    return result


def astype(
    x: Array, dtype: DTypeLike, *, rounding: str = "rte", queue: cl.CommandQueue | None = None
) -> Array:
    """A copy in another type. To or from float16 or bfloat16, it is rounded once as asked.

    `rounding` is one of OpenCL's suffixes: rte, rtz, rtp or rtn. In the same type, the copy is in C
    order and keeps every bit.
    """
    queue, wanted = checked_queue(queue, x=x), np.dtype(dtype)
    codes = type_code(x.dtype), type_code(wanted)
    if rounding not in ROUNDINGS:
        raise ValueError(f"the rounding {rounding!r} is none of {', '.join(ROUNDINGS)}")
    strides = c_strides(x.shape, wanted.itemsize)
    if x.dtype == wanted:
        result = new_result(queue, x, wanted, x.shape, strides, x.size)
        copy_into(queue, result, x)
        return result
    if 2 not in (x.dtype.itemsize, wanted.itemsize) or "c" in (x.dtype.kind, wanted.kind):
        raise TypeError(
            f"this converts between float16 or bfloat16 and another real type, not from {x.dtype}"
            f" to {wanted}. Use the array's own astype."
        )
    source = without_gaps(queue, x)
    if not source.flags.c_contiguous:
        strides = c_strides(x.shape[::-1], wanted.itemsize)[::-1]
    result = new_result(queue, x, wanted, x.shape, strides, x.size)
    arguments = codes[0], as_vector(source), codes[1], as_vector(result), ROUNDINGS.index(rounding)
    result.add_event(enqueue("convert", queue, source.events, *arguments))
    return result
