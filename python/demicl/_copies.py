"""Copies between arrays of any strides, which PyOpenCL cannot make. They keep every bit."""

from functools import lru_cache
from math import isqrt, prod
from threading import Lock

import numpy as np
import pyopencl as cl
from pyopencl.array import Array

from ._layouts import fewest_axes, steps_of
from ._library import ONE, ZERO, Vector, enqueue
from ._operands import buffer_of, new_temporary, place_of, type_code

# A work-group takes a square of the first two axes, so that it both reads and writes along memory.
SOURCE = """
struct axis { long length, from_step, to_step; };
struct layout { long from, to; struct axis axes[AXES]; };

__attribute__((reqd_work_group_size(SIDE, SIDE, 1)))
kernel void copy(struct layout x, global const PART *from, global PART *to) {
  long rest = get_group_id(0), at[AXES];
  for (int n = 0; n < AXES; n++) {
    long side = n < 2 ? SIDE : 1, count = (x.axes[n].length + side - 1) / side;
    at[n] = rest % count * side;
    rest /= count;
    x.from += at[n] * x.axes[n].from_step;
    x.to += at[n] * x.axes[n].to_step;
  }
  long i = get_local_id(0), j = get_local_id(1);
  from += PARTS * (x.from + i * (READS_LINES ? 1 : x.axes[0].from_step) + j * x.axes[1].from_step);
  to += PARTS * (x.to + i * (WRITES_LINES ? 1 : x.axes[0].to_step) + j * x.axes[1].to_step);
  if (i < x.axes[0].length - at[0] && j < x.axes[1].length - at[1])
    for (int part = 0; part < PARTS; part++)
      to[part] = from[part];
}
"""
# By type_code. A complex element is aligned only as its parts are.
ELEMENTS = [("ushort", 1), ("uint", 1), ("ulong", 1), ("uint", 2), ("ulong", 2), ("ushort", 1)]
launching = Lock()


@lru_cache(maxsize=32)
def kernel_for(context: cl.Context, device: cl.Device, options: str) -> tuple[cl.Kernel, int]:
    """And the side of its squares."""
    most = min(isqrt(device.max_work_group_size), *device.max_work_item_sizes[:2])
    side = min(most, 32 if device.type & cl.device_type.CPU else 16)
    program = cl.Program(context, SOURCE).build(f"{options} -DSIDE={side}", [device])
    return cl.Kernel(program, "copy"), side


def copy_into(queue: cl.CommandQueue, to: Array, array: Array) -> None:
    if not array.size:
        return
    code, itemsize, waits = type_code(array.dtype), array.dtype.itemsize, array.events + to.events
    (source, first), (target, to_first) = place_of(array), place_of(to)
    steps = steps_of(array.strides, itemsize), steps_of(to.strides, itemsize)
    axes = fewest_axes(zip(array.shape, *steps)) or [(1, 1, 1)]
    if len(axes) == 1:
        length, step, to_step = axes[0]
        x = Vector(source, first + min(0, step * (length - 1)), length, step)
        y = Vector(target, to_first + min(0, to_step * (length - 1)), length, to_step)
        event = enqueue("axpby", queue, waits, code, ONE, x, ZERO, y)
    else:
        along = axes.pop()
        across = min(axes, key=lambda axis: abs(axis[1]))
        axes.remove(across)
        part, parts = ELEMENTS[code]
        options = f"-DPART={part} -DPARTS={parts} -DAXES={len(axes) + 2}"
        options += f" -DREADS_LINES={along[1] == 1:d} -DWRITES_LINES={along[2] == 1:d}"
        kernel, side = kernel_for(queue.context, queue.device, options)
        layout = np.array([first, to_first, *along, *across, *sum(axes, ())], np.int64)
        groups = prod([-(-along[0] // side), -(-across[0] // side), *(axis[0] for axis in axes)])
        with launching:
            kernel.set_args(layout.tobytes(), buffer_of(array), buffer_of(to))
            sizes = (groups * side, side), (side, side)
            event = cl.enqueue_nd_range_kernel(queue, kernel, *sizes, wait_for=waits)
    # It follows all the others.
    to.events[:] = [event]


def packed_copy(queue: cl.CommandQueue, array: Array) -> Array:
    result = new_temporary(queue, array.shape, array.dtype)
    copy_into(queue, result, array)
    return result
