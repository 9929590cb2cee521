"""A PyOpenCL program with one fault of each kind that run-kernel cannot set up."""

import sys

import numpy as np
import pyopencl as cl

import demicl

SOURCE = """
kernel void in_image(read_only image2d_t from, write_only image2d_t to) {
  int2 place = (int2)(get_global_id(0), 1);
  write_imagef(to, place, read_imagef(from, place));
}
kernel void in_local(global int *sums, local int *tile) {
  tile[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  sums[get_local_id(0)] = tile[0];
}
kernel void in_part(global int *part) { part[get_global_id(0)] = 1; }
kernel void in_shared(global int *shared) { shared[get_global_id(0)] = 1; }
"""

demicl.activate(check=True)
context = cl.Context(dev_type=cl.device_type.CPU)
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build()
flags = cl.mem_flags.READ_WRITE
items = (int(sys.argv[1]),)

pixel = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.FLOAT)
program.in_image(queue, items, None, *(cl.Image(context, flags, pixel, (8, 2)) for _ in range(2)))
program.in_local(queue, items, items, cl.Buffer(context, flags, 64), cl.LocalMemory(32))

whole = np.zeros(64, np.int32)
buffer = cl.Buffer(context, flags | cl.mem_flags.COPY_HOST_PTR, hostbuf=whole)
program.in_part(queue, items, None, buffer.get_sub_region(128, 32))
cl.enqueue_copy(queue, whole, buffer)
print("written:", whole.sum())

shared = cl.svm_empty(context, cl.svm_mem_flags.READ_WRITE, 8, np.int32)
program.in_shared(queue, items, None, cl.SVM(shared))
queue.finish()
