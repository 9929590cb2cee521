// Reads and writes one pixel of an image in every way that there is for halves. The build defines
// IMAGE, the number of COORDINATES, and SAMPLED if the type takes a sampler.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#if COORDINATES == 1
#define AT(v) (v).x
#elif COORDINATES == 2
#define AT(v) (v).xy
#else
#define AT(v) (v)
#endif

#ifdef IMAGE
kernel void pixel(read_only IMAGE source, write_only IMAGE written, read_write IMAGE updated,
                  global const half4 *colors, global half4 *read, int width, int height,
                  sampler_t linear) {
  int i = (int)get_global_id(0);
  int4 at = (int4)(i % width, i / width % height, i / width / height, 0);
  read += 5 * (size_t)i;
  read[0] = read_imageh(source, AT(at));
  read[1] = read_imageh(updated, AT(at));
  write_imageh(written, AT(at), colors[i]);
  write_imageh(updated, AT(at), colors[i]);
#ifdef SAMPLED
  const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
  // Just short of the centre, because the layer of an array is rounded to nearest.
  float4 centre = convert_float4(at) + (0.5f - 0x1p-16f);
  read[2] = read_imageh(source, nearest, AT(at));
  read[3] = read_imageh(source, nearest, AT(centre));
  read[4] = read_imageh(source, linear, AT((float4)((float)at.x, centre.yzw)));
#endif
}
#endif
