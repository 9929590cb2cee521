// check-images FILE TYPE...: checks read_imageh and write_imageh on images of each type, against
// CL/cl_half.h. FILE is Inputs/images.cl, or SPIR-V made from it for one type.
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "opencl.h"
#include "random.h"

#include <CL/cl_half.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Two images have a channel for every half.
enum { PIXELS = 8192, CHANNELS = 4 * PIXELS, PASSES = 2 };
enum way { PLAIN, READ_WRITE, INT_SAMPLER, FLOAT_SAMPLER, LINEAR, WAYS };

static const struct type {
  const char *name;
  cl_mem_object_type object;
  int coordinates;
  size_t region[3];
} types[] = {
    {"image1d_t", CL_MEM_OBJECT_IMAGE1D, 1, {PIXELS, 1, 1}},
    {"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, {PIXELS, 1, 1}},
    {"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, {128, 64, 1}},
    {"image2d_t", CL_MEM_OBJECT_IMAGE2D, 2, {128, 64, 1}},
    {"image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY, 4, {64, 16, 8}},
    {"image3d_t", CL_MEM_OBJECT_IMAGE3D, 4, {64, 16, 8}},
};

union pixels {
  cl_half halves[CHANNELS];
  float floats[CHANNELS];
  cl_uchar bytes[CHANNELS];
};

struct trial {
  const struct type *type;
  cl_channel_type format;
  union pixels source, written, updated;
  cl_half colors[CHANNELS], read[PIXELS][WAYS][4];
};

static bool is_sampled(const struct type *type) {
  return type->object != CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

static float channel(cl_channel_type format, const union pixels *pixels, size_t i) {
  return format == CL_HALF_FLOAT ? cl_half_to_float(pixels->halves[i])
         : format == CL_FLOAT    ? pixels->floats[i]
                                 : (float)pixels->bytes[i] / 255;
}

static void fill(struct trial *trial, size_t pass) {
  uint64_t seed = pass;
  for (size_t i = 0; i < CHANNELS; i++) {
    cl_half every = (cl_half)(pass * CHANNELS + i);
    trial->colors[i] = (cl_half)~every;
    if (trial->format == CL_HALF_FLOAT)
      trial->source.halves[i] = every;
    else if (trial->format == CL_FLOAT)
      trial->source.floats[i] = cl_half_to_float(every) * (float)(1 + random_real(&seed) / 256);
    else
      trial->source.bytes[i] = (cl_uchar)random_bits(&seed);
  }
}

static cl_mem make_image(struct device device, const struct trial *trial, cl_mem_flags access) {
  const struct type *type = trial->type;
  const cl_image_format format = {CL_RGBA, trial->format};
  cl_image_desc shape = {
      .image_type = type->object,
      .image_width = type->region[0],
      .image_height = type->region[1],
      .image_depth = type->region[2],
      .image_array_size = type->region[type->object == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2],
      .buffer = is_sampled(type) ? NULL : make_buffer(device, sizeof trial->source, NULL),
  };
  cl_int status;
  cl_mem image = clCreateImage(device.context, access, &format, &shape, NULL, &status);
  CHECK_CL(status);
  if (shape.buffer)
    clReleaseMemObject(shape.buffer);
  return image;
}

static void run(struct device device, cl_kernel kernel, struct trial *trial) {
  const size_t origin[3] = {0}, *region = trial->type->region;
  enum { SOURCE, WRITTEN, UPDATED, COLORS, READ, WIDTH, HEIGHT, SAMPLER };
  cl_mem memory[] = {
      [SOURCE] = make_image(device, trial, CL_MEM_READ_ONLY),
      [WRITTEN] = make_image(device, trial, CL_MEM_WRITE_ONLY),
      [UPDATED] = make_image(device, trial, CL_MEM_READ_WRITE),
      [COLORS] = make_buffer(device, sizeof trial->colors, trial->colors),
      [READ] = make_buffer(device, sizeof trial->read, NULL),
  };
  cl_int status;
  cl_sampler linear = clCreateSampler(device.context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE,
                                      CL_FILTER_LINEAR, &status);
  CHECK_CL(status);
  for (cl_uint i = 0; i < COUNT(memory); i++)
    set_buffer(kernel, i, memory[i]);
  CHECK_CL(clSetKernelArg(kernel, WIDTH, sizeof(cl_int), &(cl_int){(cl_int)region[0]}));
  CHECK_CL(clSetKernelArg(kernel, HEIGHT, sizeof(cl_int), &(cl_int){(cl_int)region[1]}));
  CHECK_CL(clSetKernelArg(kernel, SAMPLER, sizeof linear, &linear));
  for (int i = SOURCE; i <= UPDATED; i++)
    CHECK_CL(clEnqueueWriteImage(device.queue, memory[i], CL_TRUE, origin, region, 0, 0,
                                 &trial->source, 0, NULL, NULL));

  launch(device, kernel, PIXELS, 1);

  read_buffer(device, memory[READ], sizeof trial->read, trial->read);
  for (int i = WRITTEN; i <= UPDATED; i++)
    CHECK_CL(clEnqueueReadImage(device.queue, memory[i], CL_TRUE, origin, region, 0, 0,
                                i == WRITTEN ? &trial->written : &trial->updated, 0, NULL, NULL));
  for (size_t i = 0; i < COUNT(memory); i++)
    clReleaseMemObject(memory[i]);
  clReleaseSampler(linear);
}

static void expect(const struct trial *trial, const char *what, size_t i, float got, float wanted,
                   float tolerance) {
  bool same = isnan(wanted) ? isnan(got) : got == wanted && !signbit(got) == !signbit(wanted);
  if (!same && !(fabsf(got - wanted) < tolerance))
    die("%s of format 0x%x: %s gave %a in channel %zu, not %a", trial->type->name, trial->format,
        what, got, i, wanted);
}

static void check_reads(const struct trial *trial, size_t i) {
  static const char *const names[] = {"a plain read", "a read_write read", "an int sampler",
                                      "a float sampler"};
  float value = channel(trial->format, &trial->source, i);
  float rounded = cl_half_to_float(cl_half_from_float(value, CL_HALF_RTE));
  for (int way = PLAIN; way < (is_sampled(trial->type) ? LINEAR : INT_SAMPLER); way++)
    expect(trial, names[way], i, cl_half_to_float(trial->read[i / 4][way][i % 4]), rounded, 0);

  // The filter blends a pixel with the one to its left. Bytes keep every term of that finite.
  if (is_sampled(trial->type) && trial->format == CL_UNORM_INT8) {
    size_t left = i / 4 % trial->type->region[0] ? i - 4 : i;
    expect(trial, "a linear sampler", i, cl_half_to_float(trial->read[i / 4][LINEAR][i % 4]),
           (value + channel(trial->format, &trial->source, left)) / 2, 0x1p-11f);
  }
}

static void check_writes(const struct trial *trial, size_t i) {
  float color = cl_half_to_float(trial->colors[i]);
  if (trial->format == CL_UNORM_INT8)
    color = color > 0 ? rintf(fminf(color, 1) * 255) / 255 : 0;
  expect(trial, "a write", i, channel(trial->format, &trial->written, i), color, 0);
  expect(trial, "a read_write write", i, channel(trial->format, &trial->updated, i), color, 0);
}

static void check_type(struct device device, const char *path, const struct type *type) {
  static const cl_channel_type formats[] = {CL_HALF_FLOAT, CL_FLOAT, CL_UNORM_INT8};
  static struct trial trial;
  char options[128];
  snprintf(options, sizeof options, "-cl-std=CL3.0 -DIMAGE=%s -DCOORDINATES=%d %s", type->name,
           type->coordinates, is_sampled(type) ? "-DSAMPLED" : "");
  cl_program program = build_file(device, path, options);
  cl_kernel kernel = make_kernel(program, "pixel");
  trial.type = type;
  for (size_t format = 0; format < COUNT(formats); format++) {
    trial.format = formats[format];
    for (size_t pass = 0; pass < PASSES; pass++) {
      fill(&trial, pass);
      run(device, kernel, &trial);
      for (size_t i = 0; i < CHANNELS; i++) {
        check_reads(&trial, i);
        check_writes(&trial, i);
      }
    }
  }
  printf("%s is right in %zu formats\n", type->name, COUNT(formats));
  clReleaseKernel(kernel);
  clReleaseProgram(program);
}

static const struct type *find_type(const char *name) {
  for (size_t i = 0; i < COUNT(types); i++)
    if (strcmp(types[i].name, name) == 0)
      return &types[i];
  die("unknown image type '%s'", name);
}

int main(int argc, char **argv) {
  if (argc < 3)
    die("usage: check-images FILE TYPE...");
  struct device device = open_device();
  for (int i = 2; i < argc; i++)
    check_type(device, argv[1], find_type(argv[i]));
  close_device(device);
  return EXIT_SUCCESS;
}
