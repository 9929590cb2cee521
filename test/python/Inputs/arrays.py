"""Seeded views of every kind, against NumPy. Small whole numbers keep each product exact."""

import sys

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
from pyopencl.tools import ImmediateAllocator, MemoryPool

import demicl
from demicl._layouts import plan_product

demicl.activate()
context = cl.Context(cl.get_platforms()[0].get_devices())
queue = cl.CommandQueue(context)
random = np.random.default_rng(1)
EPSILONS = {"float16": 2**-10, "bfloat16": 2**-7, "complex64": 2**-23}


def view(shape, dtype, with_whole=False):
    """The same permuted and sliced view on the host and on the device."""
    order = random.permutation(len(shape))
    steps = [int(step) for step in random.choice([1, 1, 1, 2, -1], len(shape))]
    whole = random.integers(-3, 4, [shape[i] * abs(s) + 3 for i, s in zip(order, steps)])
    whole = (whole * (1 + 2j) if np.dtype(dtype).kind == "c" else whole).astype(dtype)
    cuts = tuple(
        slice(1, 1 + shape[i] * s, s) if s > 0 else slice(shape[i], 0, s)
        for i, s in zip(order, steps)
    )
    back = [int(i) for i in np.argsort(order)]
    wholes = [whole, cl_array.to_device(queue, whole)]
    return [each[cuts].transpose(back) for each in wholes] + wholes * with_whole


def stack_within(stack):
    """One that broadcasts to it."""
    return [n if random.integers(3) else 1 for n in stack[random.integers(len(stack) + 1) :]]


def same(array, expected):
    got = array.get()
    assert got.dtype == expected.dtype and got.shape == expected.shape, (got, expected)
    assert np.array_equal(got, expected), (got, expected)


def refuses(kind, words, function, *arguments, **options):
    try:
        function(*arguments, **options)
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no error with '{words}'")


types = [np.float16, np.complex64]
if "bfloat16" in sys.argv:
    from ml_dtypes import bfloat16

    types.append(bfloat16)
    ties = cl_array.to_device(queue, np.array([1 + 2**-8 + 2**-40, 3]))
    same(demicl.astype(ties, bfloat16), np.array([1 + 2**-7, 3], bfloat16))

for dtype in types:
    for _ in range(200):
        m, n, k = (int(size) for size in random.choice([0, 1, 1, 2, 3, 5, 8, 17, 35], 3))
        stack = [(), (3,), (2, 2, 3)][random.integers(3)]
        a, on_a = view((*stack_within(stack), m, k) if random.integers(5) else (k,), dtype)
        b, on_b = view((*stack_within(stack), k, n) if random.integers(5) else (k,), dtype)
        if random.integers(2):
            on_a = demicl.astype(on_a, dtype)
        product = np.asarray(a @ b).astype(dtype)
        same(demicl.matmul(on_a, on_b), product)
        if product.ndim:
            out, on_out, whole, on_whole = view(product.shape, dtype, with_whole=True)
            assert demicl.matmul(on_a, on_b, out=on_out) is on_out
            out[...] = product
            same(on_whole, whole)
        same(demicl.astype(on_a, dtype), a)
        norm, exact = demicl.nrm2(on_a).get(), np.linalg.norm(a.astype(complex).ravel())
        assert (
            norm.dtype == a.real.dtype
            and abs(float(norm) - exact) <= exact * EPSILONS[np.dtype(dtype).name]
        )
        if dtype != np.complex64:
            same(demicl.astype(on_b, np.float64), b.astype(np.float64))

ties = cl_array.to_device(queue, np.array([1 + 2**-11 + 2**-40, -1 - 2**-12]))
up = 1 + 2**-10
for rounding, pair in {"rte": (up, -1), "rtz": (1, -1), "rtp": (up, -1), "rtn": (1, -up)}.items():
    same(demicl.astype(ties, np.float16, rounding=rounding), np.array(pair, np.float16))

# Signalling NaNs survive a copy, with gaps and without.
for dtype, nan in ((np.float16, 0x7C01), (np.float32, 0x7F800001), (np.float64, 0x7FF << 52 | 1)):
    bits = (nan + np.arange(40 * 7).reshape(40, 7)).astype(f"u{np.dtype(dtype).itemsize}")
    on_device = cl_array.to_device(queue, bits.view(dtype))
    for take in (lambda x: x, lambda x: x.T, lambda x: x[:, 3], lambda x: x[::2, 1:]):
        assert np.array_equal(
            demicl.astype(take(on_device), dtype).get().view(bits.dtype), take(bits)
        )

# A result may take an operand's place, also by way of another buffer over the same memory.
host = random.integers(-3, 4, (200, 200)).astype(np.float32)
for is_part in (False, True):
    x = cl_array.to_device(queue, host)
    part = cl_array.Array(queue, x.shape, x.dtype, data=x.data.get_sub_region(0, x.nbytes))
    same(demicl.matmul(x, x.T, out=part if is_part else x), host @ host.T)

# A stack times one matrix is one product, and so is one matrix times a stack of columns.
assert plan_product((4, 5, 2, 8), (320, 64, 32, 4), (8, 3), (12, 4), None, 4).a.rows == 40
assert plan_product((3, 8), (32, 4), (20, 8, 1), (32, 4, 4), None, 4).b.columns == 20

pool = MemoryPool(ImmediateAllocator(queue))
x = cl_array.to_device(queue, np.eye(3, dtype=np.float16), allocator=pool)
results = [demicl.matmul(x, x), demicl.nrm2(x), demicl.astype(x, "f4"), demicl.astype(x.T, "f2")]
assert pool.active_blocks == 5 and all(result.allocator is pool for result in results)
same(results[0] * 2 + x, 3 * np.eye(3, dtype=np.float16))
same(cl_array.sum(results[0]), np.array(3, np.float16))

# The input is written on another queue, and only after the calls have returned.
gate, late = cl.UserEvent(context), cl_array.zeros(queue, (4, 8), np.float16)
queue.finish()
ones = np.ones((4, 8), np.float16)
writer = cl.CommandQueue(context)
late.add_event(cl.enqueue_copy(writer, late.data, ones, wait_for=[gate], is_blocking=False))
product = demicl.matmul(late[:, ::2], late.T[:4], queue=cl.CommandQueue(context))
again = cl_array.empty_like(product)
for _ in range(20):
    demicl.matmul(late[:, ::2], late.T[:4], out=again)
gate.set_status(cl.command_execution_status.COMPLETE)
same(product.with_queue(queue), np.full((4, 4), 4, np.float16))
same(again, np.full((4, 4), 4, np.float16))

square = cl_array.zeros(queue, (2, 2), np.float32)
elsewhere = cl_array.zeros(cl.CommandQueue(cl.Context(context.devices)), (2, 2), np.float32)
refuses(ValueError, "b is on another context", demicl.matmul, square, elsewhere)
refuses(TypeError, "a is float32 and b is float16", demicl.matmul, square, late)
refuses(TypeError, "b is a ndarray", demicl.matmul, square, ones)
refuses(TypeError, "int32 is none of", demicl.nrm2, square.view(np.int32))
refuses(ValueError, "(4, 8) and (4, 8) have no product", demicl.matmul, late, late)
stacks = [cl_array.zeros(queue, (count, 2, 2), np.float32) for count in (2, 3)]
refuses(ValueError, "(2, 2, 2) and (3, 2, 2) have no product", demicl.matmul, *stacks)
refuses(ValueError, "out has the shape (2, 2, 2)", demicl.matmul, square, square, out=stacks[0])
refuses(TypeError, "a is float32 and out is float16", demicl.matmul, square, square, out=late)
refuses(ValueError, "no queue", demicl.nrm2, square.with_queue(None))
refuses(TypeError, "queue is a Context", demicl.nrm2, square, queue=context)
refuses(TypeError, "not from float32 to float64", demicl.astype, square, np.float64)
refuses(ValueError, "'up' is none of", demicl.astype, square, np.float16, rounding="up")
print("all equal")
