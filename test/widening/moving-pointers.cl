// Pointers that start anywhere and move through loops, by the same steps or by their own.
// RUN: for width in 4 32; do env DEMICL_WIDTH=$width %run run-guarded %s \
// RUN:   walk:75:0:0:u32=75,const-u32=4096,7,3 > %t.wide; \
// RUN:   env DEMICL_WIDTH=1 %run run-guarded %s walk:75:0:0:u32=75,const-u32=4096,7,3 > %t.plain; \
// RUN:   diff %t.wide %t.plain && FileCheck %s < %t.plain || exit 1; done
// CHECK: walk: 0[0]={{.*}} 0[74]={{[0-9]+$}}
kernel void walk(global uint *out, global const uint *in, uint width, uint rounds) {
  uint id = get_global_id(0), sum = 0;
  global const uint *pixel = in + id / width * 11 + id % width, *own = pixel, *early = pixel;
  for (uint round = 0; round < rounds; round++) {
    for (uint i = 0; i < width; i++, pixel += width) {
      sum = sum * 3 + *pixel + *own;
      own += id & 3;
    }
    if (round & 1)
      pixel -= 5;
    for (uint i = 0; i < id % 5; i++)
      early += rounds;
    sum += *early;
  }
  out[id] = sum + (pixel - in) * 1000 + (early - in);
}
