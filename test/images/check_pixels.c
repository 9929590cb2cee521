// check-pixels FILE TYPE WHAT...: checks the kernels of Inputs/images.cl on one type of image.
//
//   options    prints the build's options
//   every      reads, writes and fills each format that the device lists
//   some       the same for a few, which have each channel order and each channel type
//   one        the same for one, and asks for its sizes
//   buffers    from here on, a 2D image lies in a buffer, with gaps between its rows
//   views      makes images over another one
//   samplers   reads through each addressing mode and filter
#include "model.h"
#include "random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A row has whole vectors and a rest. The range is wider, and so writes beyond it.
enum { WIDTH = 77, BEYOND = 3, HEIGHT = 5, SLICES = 3, MOST_FORMATS = 256 };

static const struct kind {
  const char *name, *options;
  cl_mem_object_type type;
  int axes;
  bool is_array;
} kinds[] = {
    {"image1d_t", "-DCOORDINATES=1", CL_MEM_OBJECT_IMAGE1D, 1, false},
    {"image1d_buffer_t", "-DCOORDINATES=1 -DUNSAMPLED", CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false},
    {"image1d_array_t", "-DCOORDINATES=2 -DLAYERS", CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true},
    {"image2d_t", "-DCOORDINATES=2 -DROWS", CL_MEM_OBJECT_IMAGE2D, 2, false},
    {"image2d_depth_t", "-DCOORDINATES=2 -DROWS -DDEPTH", CL_MEM_OBJECT_IMAGE2D, 2, false},
    {"image2d_array_t", "-DCOORDINATES=4 -DROWS -DLAYERS", CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true},
    {"image2d_array_depth_t", "-DCOORDINATES=4 -DROWS -DLAYERS -DDEPTH",
     CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true},
    {"image3d_t", "-DCOORDINATES=4 -DROWS -DVOLUME", CL_MEM_OBJECT_IMAGE3D, 3, false},
};

static const struct kind *kind;
static struct device device;
static cl_program program;
static uint64_t seed = 1;
static bool lies_in_buffer;

static size_t pixel_count(const struct image *image) {
  return (size_t)image->size[0] * (size_t)image->size[1] * (size_t)image->size[2];
}

static struct image random_image(cl_image_format format) {
  struct image image = {
      format,
      {WIDTH, kind->axes > 1 ? HEIGHT : 1, kind->axes > 2 || kind->is_array ? SLICES : 1},
      kind->axes,
      kind->is_array,
      NULL};
  size_t size = pixel_count(&image) * pixel_bytes(format);
  unsigned char *bytes = checked_calloc(size, 1);
  // The ends of each range come often.
  for (size_t i = 0; i < size; i++)
    bytes[i] = i < size / 4 ? (unsigned char)"\0\x7f\x80\xff"[random_bits(&seed) % 4]
                            : (unsigned char)random_bits(&seed);
  image.bytes = bytes;
  return image;
}

// As the API counts, for which a 1D array's layers are its second dimension.
static void find_region(const struct image *image, size_t region[3]) {
  bool is_flat = kind->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  region[0] = WIDTH;
  region[1] = (size_t)image->size[is_flat ? 2 : 1];
  region[2] = (size_t)image->size[is_flat ? 1 : 2];
}

static cl_mem upload(const struct image *image) {
  cl_image_desc sizes = {.image_type = kind->type,
                         .image_width = WIDTH,
                         .image_height = HEIGHT,
                         .image_depth = SLICES,
                         .image_array_size = SLICES};
  size_t row = WIDTH * pixel_bytes(image->format), pitch = row + pixel_bytes(image->format);
  if (lies_in_buffer || kind->type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    sizes.buffer = make_buffer(device, HEIGHT * pitch, NULL);
    sizes.image_row_pitch = lies_in_buffer ? pitch : 0;
    for (size_t y = 0; y < (size_t)image->size[1]; y++)
      CHECK_CL(clEnqueueWriteBuffer(device.queue, sizes.buffer, CL_TRUE, y * pitch, row,
                                    image->bytes + y * row, 0, NULL, NULL));
  }
  cl_int status;
  cl_mem made =
      clCreateImage(device.context, sizes.buffer ? 0 : CL_MEM_COPY_HOST_PTR, &image->format, &sizes,
                    sizes.buffer ? NULL : (void *)image->bytes, &status);
  CHECK_CL(status);
  if (sizes.buffer)
    CHECK_CL(clReleaseMemObject(sizes.buffer));
  return made;
}

__attribute__((noreturn)) static void fail(const struct image *image, const char *what,
                                           size_t index) {
  die("%s of order %#x and type %#x: %s %zu is wrong", kind->name,
      image->format.image_channel_order, image->format.image_channel_data_type, what, index);
}

static void to_doubles(cl_image_format format, const cl_uint4 *bits, double colour[4]) {
  cl_float4 reals;
  memcpy(&reals, bits, sizeof reals);
  for (int i = 0; i < 4; i++)
    colour[i] = !is_integer(format) ? reals.s[i]
                : is_signed(format) ? (double)(int32_t)bits->s[i]
                                    : (double)bits->s[i];
}

// A normalised channel may be 1.5 ulp off, except at its ends.
static bool is_read_right(cl_image_format format, const unsigned char *pixel,
                          const cl_uint4 *read) {
  double right[4], got[4];
  decode(format, pixel, right);
  to_doubles(format, read, got);
  bool is_right = true;
  for (int i = 0; i < 4; i++) {
    double allowed = format.image_channel_data_type > CL_UNORM_INT16 || right[i] == rint(right[i])
                         ? 0
                     : is_srgb(format) ? 1e-6 * right[i]
                                       : ldexp(1.5, ilogb(right[i]) - 23);
    is_right &=
        isnan(right[i]) ? isnan(got[i]) : got[i] == right[i] || fabs(got[i] - right[i]) <= allowed;
  }
  return is_right;
}

// Within and beyond each type's range; for reals also ties, and what is not finite.
static cl_uint random_channel(cl_image_format format) {
  static const float special[] = {
      0,         -0.0F, 1,        -1,       0.5F,         2.5F / 255,   NAN,   INFINITY,
      -INFINITY, 65520, 0x1p-25F, 0x3p-25F, 1 + 0x1p-11F, 1 + 0x3p-11F, 0.002F};
  cl_uint bits = (cl_uint)random_bits(&seed), choice = random_bits(&seed) % 32;
  if (is_integer(format))
    return (cl_uint)((int32_t)bits >> choice);
  float x = choice < 8 ? special[bits % COUNT(special)] : (float)(int32_t)bits * 0x1.4p-31F;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

// Pixel i must have the colour at `stride` times its place in the range.
static void check_written(const struct image *image, cl_mem made, const cl_uint4 *colours,
                          size_t stride, const char *what) {
  size_t region[3], bytes = pixel_bytes(image->format);
  find_region(image, region);
  unsigned char *pixels = checked_calloc(pixel_count(image), bytes);
  CHECK_CL(clEnqueueReadImage(device.queue, made, CL_TRUE, (size_t[3]){0}, region, 0, 0, pixels, 0,
                              NULL, NULL));
  for (size_t i = 0; i < pixel_count(image); i++) {
    double colour[4];
    to_doubles(image->format, &colours[stride * (i + i / WIDTH * BEYOND)], colour);
    if (!encodes(image->format, colour, pixels + i * bytes))
      fail(image, what, i);
  }
  free(pixels);
}

static void check_sizes(const struct image *image, cl_mem made) {
  int said[5],
      right[] = {(int)image->format.image_channel_order, (int)image->format.image_channel_data_type,
                 image->size[0], image->size[1], image->size[2]};
  cl_kernel kernel = make_kernel(program, "describe");
  cl_mem buffer = make_buffer(device, sizeof said, NULL);
  set_buffer(kernel, 0, made);
  set_buffer(kernel, 1, buffer);
  launch(device, kernel, 1, 0);
  read_buffer(device, buffer, sizeof said, said);
  for (size_t i = 0; i < COUNT(said); i++)
    if (said[i] != right[i])
      fail(image, "answer", i);
  CHECK_CL(clReleaseMemObject(buffer));
  CHECK_CL(clReleaseKernel(kernel));
}

static void check_format(cl_image_format format, bool asks_sizes) {
  enum { ITEMS = (WIDTH + BEYOND) * HEIGHT * SLICES, FILLS = 16 };
  static cl_uint4 read[ITEMS], written[ITEMS];
  for (size_t i = 0; i < 4 * COUNT(written); i++)
    written[i / 4].s[i % 4] = random_channel(format);
  struct image image = random_image(format);
  cl_mem arguments[] = {upload(&image), upload(&image), make_buffer(device, sizeof read, NULL),
                        make_buffer(device, sizeof written, written)};
  cl_kernel kernel = make_kernel(program, !is_integer(format) ? "reals"
                                          : is_signed(format) ? "ints"
                                                              : "uints");
  for (cl_uint i = 0; i < COUNT(arguments); i++)
    set_buffer(kernel, i, arguments[i]);
  size_t region[3];
  find_region(&image, region);
  CHECK_CL(clEnqueueNDRangeKernel(device.queue, kernel, 3, NULL,
                                  (size_t[]){WIDTH + BEYOND, region[1], region[2]},
                                  (size_t[]){WIDTH + BEYOND, 1, 1}, 0, NULL, NULL));
  read_buffer(device, arguments[2], sizeof read, read);
  for (size_t i = 0; i < pixel_count(&image); i++)
    if (!is_read_right(format, image.bytes + i * pixel_bytes(format),
                       &read[i + i / WIDTH * BEYOND]))
      fail(&image, "the read pixel", i);
  check_written(&image, arguments[1], written, 1, "the written pixel");
  for (size_t i = 0; i < FILLS; i++) {
    CHECK_CL(clEnqueueFillImage(device.queue, arguments[1], &written[i], (size_t[3]){0}, region, 0,
                                NULL, NULL));
    check_written(&image, arguments[1], &written[i], 0, "the filled pixel");
  }
  if (asks_sizes)
    check_sizes(&image, arguments[1]);
  for (size_t i = 0; i < COUNT(arguments); i++)
    CHECK_CL(clReleaseMemObject(arguments[i]));
  CHECK_CL(clReleaseKernel(kernel));
  free((void *)image.bytes);
}

static void check_formats(bool takes_every) {
  cl_image_format formats[MOST_FORMATS];
  cl_uint count, checked = 0;
  CHECK_CL(clGetSupportedImageFormats(device.context, CL_MEM_READ_WRITE, kind->type, MOST_FORMATS,
                                      formats, &count));
  bool has_order[256] = {0}, has_type[256] = {0};
  for (cl_uint i = 0; i < count; i++) {
    // A step that is prime to the count mixes the orders and the types.
    cl_image_format format = formats[i * 257 % count];
    bool *order = &has_order[format.image_channel_order & 0xff],
         *type = &has_type[format.image_channel_data_type & 0xff];
    if ((format.image_channel_order == CL_DEPTH) != (strstr(kind->name, "depth") != NULL) ||
        (!takes_every && *order && *type))
      continue;
    *order = *type = true;
    check_format(format, false);
    checked++;
  }
  printf("%s is right in %u formats\n", kind->name, checked);
}

static void check_views(void) {
  struct image image = random_image((cl_image_format){CL_RGBA, CL_UNORM_INT8});
  cl_image_desc sizes = {kind->type, WIDTH, HEIGHT, .mem_object = upload(&image)};
  cl_int status;
  if (clCreateImage(device.context, 0, &(cl_image_format){CL_RG, CL_UNORM_INT8}, &sizes, NULL,
                    &status) ||
      status != CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
    die("a view with other channels gives %d", status);
  image.format.image_channel_order = CL_sRGBA;
  cl_mem view = clCreateImage(device.context, 0, &image.format, &sizes, NULL, &status);
  CHECK_CL(status);
  cl_uint4 colour;
  memcpy(&colour, (float[]){0.1F, 0.4F, 0.7F, 0.5F}, sizeof colour);
  CHECK_CL(clEnqueueFillImage(device.queue, view, &colour, (size_t[3]){0},
                              (size_t[]){WIDTH, HEIGHT, 1}, 0, NULL, NULL));
  check_written(&image, sizes.mem_object, &colour, 0, "the viewed pixel");
  CHECK_CL(clReleaseMemObject(view));
  CHECK_CL(clReleaseMemObject(sizes.mem_object));
  free((void *)image.bytes);
  puts("a view shares its pixels");
}

// Those of the kernel `sample`: its arguments, its own, and the two for integers.
enum { SAMPLER_ARGUMENTS = 8, FIRST_FOR_INTEGERS = 9 };
static const struct sampler samplers[] = {
    {false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST},
    {false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST},
    {false, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR},
    {true, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR},
    {true, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST},
    {true, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR},
    {true, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST},
    {true, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_LINEAR},
    {true, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST},
    {false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST},
    {false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST},
};

// In pixels, and normalised. The first run along a row, and the rest lie all about the image, many
// on a pixel's edge or centre. The very last have no defined result.
enum { PLACES = 2048, IN_A_ROW = 128, UNDEFINED = 16 };
static void choose_places(const struct image *image, cl_float4 (*places)[2]) {
  for (int i = 0; i < PLACES * 3; i++) {
    int item = i / 3, axis = i % 3, size = image->size[axis < image->axes ? axis : 2];
    uint64_t bits = random_bits(&seed);
    float at = item < IN_A_ROW ? (axis ? 1.25F : (float)item - 20.25F)
                               : (float)(bits % (uint64_t)(256 * size)) / 128 - (float)size / 2;
    if (item >= IN_A_ROW && bits >> 40 & 1)
      at = rintf(2 * at) / 2;
    if (item >= IN_A_ROW && bits >> 41 < 1 << 18)
      at *= bits >> 41 & 1 ? 5 : 0x1p30F;
    if (item >= PLACES - UNDEFINED)
      at = (float[]){NAN, INFINITY, -INFINITY}[bits % 3];
    places[item][0].s[axis] = at;
    places[item][1].s[axis] = axis < image->axes ? at / (float)size : at;
  }
}

static void check_samplers(cl_image_format format) {
  static cl_float4 places[PLACES][2], read[PLACES][COUNT(samplers)];
  struct image image = random_image(format);
  choose_places(&image, places);
  cl_mem arguments[] = {upload(&image), make_buffer(device, sizeof places, places),
                        make_buffer(device, sizeof read, NULL)};
  cl_kernel kernel = make_kernel(program, "sample");
  cl_sampler made[SAMPLER_ARGUMENTS];
  for (cl_uint i = 0; i < COUNT(arguments); i++)
    set_buffer(kernel, i, arguments[i]);
  for (cl_uint i = 0; i < COUNT(made); i++) {
    cl_sampler_properties properties[] = {CL_SAMPLER_NORMALIZED_COORDS,
                                          samplers[i].is_normalised,
                                          CL_SAMPLER_ADDRESSING_MODE,
                                          samplers[i].addressing,
                                          CL_SAMPLER_FILTER_MODE,
                                          samplers[i].filter,
                                          0};
    made[i] = clCreateSamplerWithProperties(device.context, properties, NULL);
    CHECK_CL(clSetKernelArg(kernel, COUNT(arguments) + i, sizeof made[i], &made[i]));
  }
  launch(device, kernel, PLACES, 0);
  read_buffer(device, arguments[2], sizeof read, read);
  for (size_t i = 0; i < (PLACES - UNDEFINED) * COUNT(samplers); i++) {
    size_t item = i / COUNT(samplers), which = i % COUNT(samplers);
    cl_float4 at = places[item][samplers[which].is_normalised];
    for (int axis = 0; axis < 3 && which >= FIRST_FOR_INTEGERS; axis++)
      at.s[axis] = truncf(at.s[axis]);
    double right[4];
    sample(&image, samplers[which], at.s, right);
    for (int channel = 0; channel < 4; channel++)
      if (!(fabs(read[item][which].s[channel] - right[channel]) <= 1e-6))
        fail(&image, "the sample", i);
  }
  for (size_t i = 0; i < COUNT(made); i++)
    CHECK_CL(clReleaseSampler(made[i]));
  for (size_t i = 0; i < COUNT(arguments); i++)
    CHECK_CL(clReleaseMemObject(arguments[i]));
  CHECK_CL(clReleaseKernel(kernel));
  free((void *)image.bytes);
  printf("%s is right with %zu samplers\n", kind->name, COUNT(samplers));
}

int main(int argc, char **argv) {
  for (size_t i = 0; argc > 3 && i < COUNT(kinds); i++)
    kind = strcmp(kinds[i].name, argv[2]) == 0 ? &kinds[i] : kind;
  if (!kind)
    die("usage: check-pixels FILE TYPE WHAT...");
  char options[128];
  snprintf(options, sizeof options, "-cl-std=CL3.0 -DIMAGE=%s %s", kind->name, kind->options);
  if (strcmp(argv[3], "options") == 0)
    return puts(options) < 0;
  device = open_device();
  program = build_file(device, argv[1], strstr(argv[1], ".cl") ? options : "");
  // The border is opaque for CL_R, and not for CL_BGRA.
  cl_image_format usual = {kind->axes == 2 ? CL_BGRA : CL_R, CL_UNORM_INT8};
  if (strstr(kind->name, "depth"))
    usual = (cl_image_format){CL_DEPTH, CL_UNORM_INT16};
  for (int i = 3; i < argc; i++) {
    if (strcmp(argv[i], "samplers") == 0) {
      check_samplers(usual);
    } else if (strcmp(argv[i], "buffers") == 0) {
      lies_in_buffer = true;
    } else if (strcmp(argv[i], "views") == 0) {
      check_views();
    } else if (strcmp(argv[i], "one") == 0) {
      check_format(usual, true);
      printf("%s is right in one format\n", kind->name);
    } else {
      check_formats(strcmp(argv[i], "every") == 0);
    }
  }
  CHECK_CL(clReleaseProgram(program));
  close_device(device);
  return 0;
}
