"""What the BLAS needs of PyOpenCL's arrays."""

from typing import Any, cast

import numpy as np
import pyopencl as cl
from numpy.typing import DTypeLike
from pyopencl.array import Array

from ._layouts import Numbers, c_strides, reach_of

# By demicl_type. The last is the type of ml_dtypes, which need not be installed.
TYPE_NAMES = ["float16", "float32", "float64", "complex64", "complex128", "bfloat16"]
codes: dict[object, int] = {}


def type_code(dtype: DTypeLike) -> int:
    code = codes.get(dtype)
    if code is None:
        known = np.dtype(dtype)
        if known.name not in TYPE_NAMES or not known.isnative:
            raise TypeError(f"{known} is none of {', '.join(TYPE_NAMES)}")
        code = codes[known] = TYPE_NAMES.index(known.name)
    return code


def checked_queue(queue: cl.CommandQueue | None, **arrays: Array) -> cl.CommandQueue:
    if queue is not None and not isinstance(queue, cl.CommandQueue):
        raise TypeError(f"queue is a {type(queue).__name__}, not a pyopencl.CommandQueue")
    for name, array in arrays.items():
        if not isinstance(array, Array):
            raise TypeError(f"{name} is a {type(array).__name__}, not a pyopencl.array.Array")
        type_code(array.dtype)
        if array.size and not isinstance(array.base_data, cl.MemoryObjectHolder):
            raise TypeError(f"{name} is in shared virtual memory, and the BLAS needs a buffer")
        if array.offset % array.dtype.itemsize:
            raise ValueError(f"{name} has an offset that splits an element")
        queue = queue or array.queue
    if not queue:
        raise ValueError("the arrays have no queue, and none was given")
    context = queue.context
    for name, array in arrays.items():
        if array.context != context:
            raise ValueError(f"{name} is on another context than the queue")
    return queue


def buffer_of(array: Array) -> cl.Buffer:
    """For a checked array that is not empty."""
    return cast(cl.Buffer, array.base_data)


def place_of(array: Array) -> tuple[int | None, int]:
    """Its buffer, and where its first element is in that."""
    data = array.base_data
    buffer = data.int_ptr if isinstance(data, cl.MemoryObjectHolder) else None
    return buffer, int(array.offset) // array.dtype.itemsize


def extent_of(array: Array) -> tuple[int, int, int]:
    data = buffer_of(array)
    whole = cast("cl.Buffer | None", data.get_info(cl.mem_info.ASSOCIATED_MEMOBJECT))
    first = array.offset + (cast(int, data.get_info(cl.mem_info.OFFSET)) if whole else 0)
    below, above = reach_of(array.shape, array.strides)
    return (whole or data).int_ptr, first + below, first + above + array.dtype.itemsize


def may_overlap(array: Array, *others: Array) -> bool:
    buffer, start, end = extent_of(array)
    return any(x == buffer and start < to and at < end for x, at, to in map(extent_of, others))


def new_result(
    queue: cl.CommandQueue,
    like: Array,
    dtype: np.dtype[Any],
    shape: Numbers,
    strides: Numbers,
    size: int,
) -> Array:
    """From the allocator of `like`, and without checks that take longer than a small product."""
    return Array(
        None,
        shape,
        dtype,
        allocator=like.allocator if isinstance(like.base_data, cl.MemoryObjectHolder) else None,
        strides=strides,
        _fast=True,
        _size=size,
        _context=like.context,
        _queue=queue,
    )


def new_temporary(queue: cl.CommandQueue, shape: Numbers, dtype: np.dtype[Any]) -> Array:
    """In C order, and never from a pool, which could lend it while the device reads it."""
    return Array(queue, shape, dtype, strides=c_strides(shape, dtype.itemsize))
