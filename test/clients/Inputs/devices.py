"""One program on several devices: pocl's two CPU devices, and a device with a part of it."""

from pathlib import Path

import numpy as np
import pyopencl as cl
import pyopencl.array

SOURCE = Path(__file__).with_name("count_lanes.cl").read_text()


def report(name, context, program, devices):
    kernel = cl.Kernel(program, "count_lanes")
    results = []
    for device in devices:
        queue = cl.CommandQueue(context, device)
        out = cl.array.to_device(queue, np.zeros(2, np.uint16))
        kernel(queue, (32,), (32,), out.data)
        results += [f"{bits:x}" for bits in out.get()]
    print(f"{name}:", *results)


def try_each_way(devices):
    context = cl.Context(devices)
    program = cl.Program(context, SOURCE).build()
    report("built", context, program, devices)
    binaries = [program.binaries[0]] * len(devices)
    report("loaded", context, cl.Program(context, devices, binaries).build(), devices)
    linked = cl.link_program(context, [cl.Program(context, SOURCE).compile()])
    report("linked", context, linked, devices)
    last = devices[-1:]
    report("last alone", context, cl.Program(context, SOURCE).build(devices=last), last)


devices = cl.get_platforms()[0].get_devices()
try_each_way(devices)
threaded = max(devices, key=lambda device: device.partition_max_sub_devices)
assert threaded.max_compute_units == 2
try_each_way([threaded, threaded.create_sub_devices([cl.device_partition_property.EQUALLY, 1])[1]])
