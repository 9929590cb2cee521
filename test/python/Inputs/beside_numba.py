"""Numba's LLVM and the device both compile in one process. The argument says which comes first."""

import sys
from pathlib import Path

import numpy as np


def use_numba(term):
    import numba

    assert numba.njit(lambda x: (x + term).sum())(np.arange(4.0)) == 6 + 4 * term


def use_device(term):
    import pyopencl as cl
    import pyopencl.array as arrays

    import demicl

    demicl.activate()
    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    x = arrays.to_device(queue, np.ones((8, 8), np.float32))
    source = f"kernel void add(global float *x) {{ x[get_global_id(0)] += {term}; }}"
    cl.Program(queue.context, source).build().add(queue, (x.size,), None, x.data)
    assert (demicl.matmul(x, x).get() == 8 * (1 + term) ** 2).all()


uses = {"numba": [use_numba, use_device], "device": [use_device, use_numba]}[sys.argv[1]]
for term, use in enumerate(2 * uses):
    use(term)
assert "libLLVM-" not in Path("/proc/self/maps").read_text()
