"""The rows of launch.c, through PyOpenCL."""

import itertools
import timeit
from collections.abc import Callable
from statistics import median

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void by_item(global int *p) { p[get_global_id(0)] += 1; }
kernel void by_group(global int *p) { p[get_group_id(0)] += 1; }
"""
REPEATS = 200


def main() -> None:
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    program = cl.Program(context, SOURCE).build()
    by_item, by_group = program.by_item, program.by_group
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.zeros(65536, np.int32))
    data, sizes = np.zeros(64, np.int32), itertools.count(1001)

    def with_transfers() -> None:
        cl.enqueue_copy(queue, buffer, data)
        by_item(queue, (64,), (64,), buffer)
        cl.enqueue_copy(queue, data, buffer)

    ways: dict[str, Callable[[], object]] = {
        "A launch and a wait": lambda: by_item(queue, (64,), (64,), buffer).wait(),
        "A queued launch": lambda: by_item(queue, (64,), (64,), buffer),
        "Write, launch and read": with_transfers,
        "65,536 work-items and a wait": lambda: by_item(queue, (65536,), None, buffer).wait(),
        "16,384 groups of one": lambda: by_item(queue, (16384,), (1,), buffer).wait(),
        "The same, by get_group_id": lambda: by_group(queue, (16384,), (1,), buffer).wait(),
        "A new global size": lambda: by_item(queue, (next(sizes),), None, buffer).wait(),
    }
    for name, way in ways.items():
        rounds = [
            timeit.timeit(way, number=REPEATS) + timeit.timeit(queue.finish, number=1)
            for _ in range(31)
        ]
        print(f"{name}\t{median(rounds) / REPEATS * 1e6}")


if __name__ == "__main__":
    main()
