"""Calls that BLAS would refuse, and that CLBlast gives a meaning to."""

from ctypes import c_float

import numpy as np
import pyopencl as cl
from drop_in import CORRELATION, NO, OFFSET, ROW_MAJOR, Operand, call, context, dense, vector

ONE, ZERO = c_float(1), c_float(0)
SHAPE = ROW_MAJOR, NO, NO, 4, 4, 4

# A read-only output.
x, y = vector("S", 5, 1), vector("S", 5, 1)
flags = cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR
y.buffer = y.arguments[0] = cl.Buffer(context, flags, hostbuf=y.memory)
call("Saxpy", 5, c_float(2), *x.arguments, *y.arguments)
y.expect(2 * x.value + y.value)

# Rows that overlap.
member, i, j = np.indices((2, 4, 4))
a, b, c = Operand("S", 16 * member + 3 * i + j), Operand("S", 16 * member + j), dense("S", 2, 4, 4)
offsets, ones, zeros = np.array([OFFSET, OFFSET + 16], "u8"), np.ones(2, "f4"), np.zeros(2, "f4")
inputs = a.buffer, offsets, 3, b.buffer, offsets, 0
call("SgemmBatched", *SHAPE, ones, *inputs, zeros, c.buffer, offsets, 4, 2)
c.expect(a.value @ b.value)

# A batch that walks backwards.
for backwards in range(3):
    a, b, c = operands = [dense("S", 2, 4, 4) for _ in range(3)]
    steps = [-1 if place == backwards else 1 for place in range(3)]
    given = [[x.buffer, OFFSET + 16 * (step < 0), 4, 16 * step] for x, step in zip(operands, steps)]
    call("SgemmStridedBatched", *SHAPE, ONE, *given[0], *given[1], ZERO, *given[2], 2)
    c.expect((a.value[:: steps[0]] @ b.value[:: steps[1]])[:: steps[2]])

# A dilation of 0.
image, patches = dense("S", 2, 3), dense("S", 2, 6)
call("Sim2col", CORRELATION, 1, 2, 3, 1, 2, 0, 0, 1, 1, 0, 0, *image.arguments, *patches.arguments)
patches.expect(image.value.ravel())
print("all are right")
