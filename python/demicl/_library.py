"""The part of demicl/blas.h that this module uses, through ctypes."""

import ctypes
import struct
import weakref
from array import array
from collections.abc import Callable, Sequence
from ctypes import c_char_p, c_double, c_int, c_size_t, c_ssize_t, c_void_p
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pyopencl as cl

from ._installation import Error, blas_library

BATCH_ITEM = np.dtype([("alpha", "c16"), ("beta", "c16"), *((name, np.uintp) for name in "abc")])


class Scalar(ctypes.Structure):
    _fields_ = [("real", c_double), ("imaginary", c_double)]


ZERO, ONE = Scalar(0), Scalar(1)


class Vector(ctypes.Structure):
    _fields_ = [
        ("buffer", c_void_p),
        ("offset", c_size_t),
        ("length", c_size_t),
        ("increment", c_ssize_t),
        ("conjugate", c_int),
    ]


class Matrix(ctypes.Structure):
    _fields_ = [
        ("buffer", c_void_p),
        *((name, c_size_t) for name in ("offset", "rows", "columns", "leading")),
        ("layout", c_int),
        ("conjugate", c_int),
    ]


# demicl_call, which is quicker to pack than to build field by field.
CALL = struct.Struct("PPIPP")
STRIDED = (Matrix, c_size_t)
# What follows the call and the type.
PARAMETERS: dict[str, tuple[Any, ...]] = {
    "axpby": (Scalar, Vector, Scalar, Vector),
    "convert": (Vector, c_int, Vector, c_int),
    "gemm_batched": (c_size_t, c_void_p, Matrix, Matrix, Matrix),
    "gemm_strided": (c_size_t, Scalar, *STRIDED, *STRIDED, Scalar, *STRIDED),
    "nrm2": (Vector, c_void_p, c_size_t),
}


@cache
def library() -> ctypes.CDLL:
    loaded = ctypes.CDLL(str(blas_library()))
    loaded.demicl_error_message.restype = c_char_p
    return loaded


@cache
def function_of(routine: str) -> Callable[..., int]:
    function = library()[f"demicl_{routine}"]
    function.argtypes = (c_char_p, c_int, *PARAMETERS[routine])
    return function


def check(status: int) -> None:
    if status:
        raise Error(library().demicl_error_message().decode(errors="replace"))


# A handle keeps its context alive, so only a few are kept.
@lru_cache(maxsize=8)
def handle_for(context: cl.Context, device: cl.Device) -> c_void_p:
    handle = c_void_p()
    owners = c_void_p(context.int_ptr), c_void_p(device.int_ptr)
    check(library().demicl_create(*owners, ctypes.byref(handle)))
    weakref.finalize(handle, library().demicl_release, c_void_p(handle.value)).atexit = False
    return handle


@lru_cache(maxsize=8)
def handle_of(queue: cl.CommandQueue) -> c_void_p:
    return handle_for(queue.context, queue.device)


def enqueue(
    routine: str, queue: cl.CommandQueue, wait_for: Sequence[cl.Event], *arguments: object
) -> cl.Event:
    # The call's own event, and then its wait list. On Linux, a long is as wide as a pointer.
    events = array("L", [0, *[each.int_ptr for each in wait_for]] if wait_for else [0])
    first, handle = events.buffer_info()[0], handle_of(queue)
    call = CALL.pack(handle.value, queue.int_ptr, len(wait_for), first + events.itemsize, first)
    check(function_of(routine)(call, *arguments))
    return cl.Event.from_int_ptr(events[0], False)
