// Fills images of each format that rounds, directly and through a command buffer.
#include "opencl.h"
#include "random.h"

#include <CL/cl_half.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TRIALS = 300 };
static const size_t origin[3] = {0}, region[3] = {1, 1, 1};

static const struct type {
  const char *name;
  cl_channel_type type;
  int least, most;
} types[] = {
    {"unorm8", CL_UNORM_INT8, 0, CL_UCHAR_MAX},
    {"snorm8", CL_SNORM_INT8, CL_CHAR_MIN, CL_CHAR_MAX},
    {"unorm16", CL_UNORM_INT16, 0, CL_USHRT_MAX},
    {"snorm16", CL_SNORM_INT16, CL_SHRT_MIN, CL_SHRT_MAX},
    {"half", CL_HALF_FLOAT, 0, CL_USHRT_MAX},
};

static int expected(const struct type *type, float value) {
  if (type->type == CL_HALF_FLOAT)
    return cl_half_from_float(value, CL_HALF_RTE);
  float scaled = isnan(value) ? 0 : rintf(value * (float)type->most);
  return (int)fminf(fmaxf(scaled, (float)type->least), (float)type->most);
}

static float colour_for(const struct type *type, size_t number, uint64_t *seed) {
  static const float special[] = {0,      -0.0F, 1,        -1,        0.5F,  -0.5F,    1e30F,
                                  -1e30F, 65519, INFINITY, -INFINITY, 65520, 0x1p-25F, 0x1.8p-24F};
  if (number < COUNT(special))
    return special[number];
  if (number == COUNT(special) && type->type != CL_HALF_FLOAT)
    return NAN;
  return (float)((int)(random_bits(seed) % 2500001) - 1250000) / 1e6F;
}

static void *extension(struct device device, const char *name) {
  cl_platform_id platform;
  CHECK_CL(clGetDeviceInfo(device.id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL));
  void *function = clGetExtensionFunctionAddressForPlatform(platform, name);
  if (!function)
    die("there is no %s", name);
  return function;
}

// Headers and pocls differ on these functions' types.
typedef void *buffer_maker(cl_uint, cl_command_queue *, void *, cl_int *);
typedef cl_int plain_fill(void *, void *, cl_mem, const void *, const size_t *, const size_t *,
                          cl_uint, void *, void *, void *);
typedef cl_int fill_with_properties(void *, void *, void *, cl_mem, const void *, const size_t *,
                                    const size_t *, cl_uint, void *, void *, void *);
typedef cl_int buffer_action(void *);
typedef cl_int buffer_launch(cl_uint, void *, void *, cl_uint, void *, void *);

static void fill_by_buffer(struct device device, cl_mem image, const float *colour,
                           bool has_properties) {
  buffer_maker *create = (buffer_maker *)extension(device, "clCreateCommandBufferKHR");
  buffer_action *finalise = (buffer_action *)extension(device, "clFinalizeCommandBufferKHR");
  buffer_launch *enqueue = (buffer_launch *)extension(device, "clEnqueueCommandBufferKHR");
  buffer_action *release = (buffer_action *)extension(device, "clReleaseCommandBufferKHR");
  void *fill = extension(device, "clCommandFillImageKHR");
  cl_int status;
  void *buffer = create(1, &device.queue, NULL, &status);
  CHECK_CL(status);
  if (has_properties)
    CHECK_CL(((fill_with_properties *)fill)(buffer, NULL, NULL, image, colour, origin, region, 0,
                                            NULL, NULL, NULL));
  else
    CHECK_CL(
        ((plain_fill *)fill)(buffer, NULL, image, colour, origin, region, 0, NULL, NULL, NULL));
  CHECK_CL(finalise(buffer));
  CHECK_CL(enqueue(0, NULL, buffer, 0, NULL, NULL));
  CHECK_CL(clFinish(device.queue));
  CHECK_CL(release(buffer));
}

static void compare(struct device device, const struct type *type, cl_mem image,
                    const float *colour) {
  union {
    cl_uchar bytes[4];
    cl_ushort words[4];
  } pixel;
  CHECK_CL(clEnqueueReadImage(device.queue, image, CL_TRUE, origin, region, 0, 0, &pixel, 0, NULL,
                              NULL));
  int mask = type->most - type->least;
  for (int i = 0; i < 4; i++) {
    int found = mask == CL_UCHAR_MAX ? pixel.bytes[i] : pixel.words[i];
    if (found != (expected(type, colour[i]) & mask))
      die("%s: %a became %#x, not %#x", type->name, colour[i], found,
          expected(type, colour[i]) & mask);
  }
}

// With an argument, the commands of a buffer take properties.
int main(int argc, __attribute__((unused)) char **argv) {
  struct device device = open_device();
  for (const struct type *type = types; type < types + COUNT(types); type++) {
    cl_int status;
    cl_mem image = clCreateImage(
        device.context, 0, &(cl_image_format){CL_RGBA, type->type},
        &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 1},
        NULL, &status);
    CHECK_CL(status);
    uint64_t seed = 1;
    for (size_t trial = 0; trial < TRIALS; trial++) {
      _Alignas(cl_float4) float colour[4];
      for (size_t i = 0; i < 4; i++)
        colour[i] = colour_for(type, 4 * trial + i, &seed);
      if (trial + 1 < TRIALS)
        CHECK_CL(clEnqueueFillImage(device.queue, image, colour, origin, region, 0, NULL, NULL));
      else
        fill_by_buffer(device, image, colour, argc > 1);
      compare(device, type, image, colour);
    }
    printf("%s is right\n", type->name);
    clReleaseMemObject(image);
  }
  close_device(device);
  return EXIT_SUCCESS;
}
