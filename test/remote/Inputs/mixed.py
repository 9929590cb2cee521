"""Passes data to and fro between this machine's CPU and a remote device in one context."""

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void step(global int *x, int add) { x[get_global_id(0)] = 3 * x[get_global_id(0)] + add; }
kernel void lanes(global uint *out) { *out = sub_group_reduce_add(1U); }
kernel void reverse(global const int *from, global int *to, local int *row) {
  row[get_local_id(0)] = from[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  to[get_global_id(0)] = row[get_local_size(0) - 1 - get_local_id(0)];
}
kernel void paint(write_only image2d_t image) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagei(image, at, (int4)(at, 7, 9));
}
kernel void look(read_only image2d_t image, sampler_t sampler, global int4 *out) {
  *out = read_imagei(image, sampler, (int2)(100, 2));
}
"""
COUNT = 4096

devices = cl.get_platforms()[0].get_devices()
assert ["pocl-remote" in each.version for each in devices] == [False, True]
context = cl.Context(devices)
here, there = (cl.CommandQueue(context, each) for each in devices)
kernels = {each.function_name: each for each in cl.Program(context, SOURCE).build().all_kernels()}


def buffer_of(array):
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    return cl.Buffer(context, flags, hostbuf=array)


def check(name, queue, memory, expected, after):
    found = np.empty_like(expected)
    cl.enqueue_copy(queue, found, memory, wait_for=[after])
    print(name, "right" if (found == expected).all() else found, flush=True)


values = np.arange(COUNT, dtype=np.int32)
data, events = buffer_of(values), []
for add, queue in enumerate([here, there, here, here, there, here]):
    events = [kernels["step"](queue, (COUNT,), None, data, np.int32(add), wait_for=events)]
    values = 3 * values + add
check("turns", there, data, values, *events)

other = buffer_of(0 * values)
event = kernels["reverse"](here, (COUNT,), (64,), data, other, cl.LocalMemory(256))
check("barrier", there, other, values.reshape(-1, 64)[:, ::-1].flatten(), event)

event = kernels["reverse"](here, (COUNT,), (1,), other, other, cl.LocalMemory(4))
check("one buffer twice", there, other, values.reshape(-1, 64)[:, ::-1].flatten(), event)

part = data[1024:2048]
event = kernels["step"](here, (256,), None, part, np.int32(1))
values[256:512] = 3 * values[256:512] + 1
check("sub-buffer", there, data, values, event)

event = kernels["reverse"](here, (COUNT,), (1,), data, other, cl.LocalMemory(4))
check("its parent", there, other, values, event)

event = kernels["reverse"](here, (COUNT,), (1,), buffer_of(-values), other, cl.LocalMemory(4))
check("younger buffer first", there, other, -values, event)

event = kernels["lanes"](here, (4,), (4,), other)
check("sub-group", there, other, np.array([4], np.uint32), event)

pixels = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.SIGNED_INT32)
image = cl.Image(context, cl.mem_flags.READ_WRITE, pixels, (5, 3))
sampler = cl.Sampler(context, False, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST)
event = kernels["paint"](here, (5, 3), None, image)
for name, queue in ("image here", here), ("image there", there):
    event = kernels["look"](queue, (1,), None, image, sampler, other, wait_for=[event])
    check(name, here, other, np.array([4, 2, 7, 9], np.int32), event)
