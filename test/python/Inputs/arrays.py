"""Seeded views of every kind, against NumPy. Small whole numbers keep each product exact."""

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array

import demicl

demicl.activate()
context = cl.Context(cl.get_platforms()[0].get_devices())
queue = cl.CommandQueue(context)
random = np.random.default_rng(1)


def view(shape, dtype):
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
    return whole[cuts].transpose(back), cl_array.to_device(queue, whole)[cuts].transpose(back)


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


for dtype in (np.float16, np.complex64):
    for _ in range(150):
        m, n, k = (int(size) for size in random.choice([0, 1, 2, 3, 5, 8, 17], 3))
        stack = [(), (), (3,), (2, 1, 3)][random.integers(4)]
        a, on_a = view([(k,), (m, k), (*stack, m, k)][random.integers(3)], dtype)
        b, on_b = view([(k,), (k, n), (*stack, k, n)][random.integers(3)], dtype)
        same(demicl.matmul(on_a, on_b), np.asarray(a @ b))
        same(demicl.astype(on_a, dtype), a)
        norm, exact = demicl.nrm2(on_a).get(), np.linalg.norm(a.astype(complex).ravel())
        assert norm.dtype == a.real.dtype and abs(norm - exact) <= exact * np.finfo(dtype).eps
        if dtype == np.float16:
            same(demicl.astype(on_b, np.float64), b.astype(np.float64))

ties = cl_array.to_device(queue, np.array([1 + 2**-11 + 2**-40, -1 - 2**-12]))
up = 1 + 2**-10
for rounding, pair in {"rte": (up, -1), "rtz": (1, -1), "rtp": (up, -1), "rtn": (1, -up)}.items():
    same(demicl.astype(ties, np.float16, rounding=rounding), np.array(pair, np.float16))

# The input is written on another queue, and only after the calls have returned.
gate, late = cl.UserEvent(context), cl_array.zeros(queue, (4, 8), np.float16)
queue.finish()
ones = np.ones((4, 8), np.float16)
writer = cl.CommandQueue(context)
late.add_event(cl.enqueue_copy(writer, late.data, ones, wait_for=[gate], is_blocking=False))
product = demicl.matmul(late[:, ::2], late.T[:4], queue=cl.CommandQueue(context))
gate.set_status(cl.command_execution_status.COMPLETE)
same(product.with_queue(queue), np.full((4, 4), 4, np.float16))

square = cl_array.zeros(queue, (2, 2), np.float32)
elsewhere = cl_array.zeros(cl.CommandQueue(cl.Context(context.devices)), (2, 2), np.float32)
refuses(ValueError, "b is on another context", demicl.matmul, square, elsewhere)
refuses(TypeError, "a is float32 and b is float16", demicl.matmul, square, late)
refuses(TypeError, "b is a ndarray", demicl.matmul, square, ones)
refuses(TypeError, "int32 is none of", demicl.nrm2, square.view(np.int32))
refuses(ValueError, "(4, 8) and (4, 8) have no product", demicl.matmul, late, late)
refuses(ValueError, "no queue", demicl.nrm2, square.with_queue(None))
refuses(TypeError, "queue is a Context", demicl.nrm2, square, queue=context)
refuses(TypeError, "not from float32 to float64", demicl.astype, square, np.float64)
refuses(ValueError, "'up' is none of", demicl.astype, square, np.float16, rounding="up")
print("all equal")
