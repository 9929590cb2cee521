// Intel's block reads and writes of images, within the image and across each edge.
#include "harness.h"

#include <string.h>

enum { ROW = 44, ROWS = 18, LANES = 8, UNWRITTEN = 0xee };

static const char source[] =
    "#define JOIN(a, b) a##b\n"
    "#define NAMED(a, b) JOIN(a, b)\n"
    "kernel void k(read_only image2d_t in, write_only image2d_t out, int2 from, int2 to) {"
    "  NAMED(intel_sub_group_block_write, SUFFIX)(out, to,"
    "      NAMED(intel_sub_group_block_read, SUFFIX)(in, from));"
    "}";

struct form {
  const char *options;
  int bytes, rows;
};

static int clamped(int index, int size) { return index < 0 ? 0 : index < size ? index : size - 1; }

static cl_uchar byte_at(int x, int y, int pixel) {
  int within = (x + ROW) % pixel;
  return (cl_uchar)(clamped((x - within) / pixel, ROW / pixel) * pixel + within +
                    clamped(y, ROWS) * 47);
}

static cl_mem new_image(int pixel, void *content) {
  cl_image_format format = {pixel == 1 ? CL_R : pixel == 2 ? CL_RG : CL_RGBA, CL_UNORM_INT8};
  cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = (size_t)(ROW / pixel),
                         .image_height = ROWS};
  return MADE(clCreateImage(cpu.context, CL_MEM_USE_HOST_PTR, &format, &shape, content, &made));
}

static void copy_block(cl_kernel kernel, struct form form, int pixel, cl_int2 from, cl_int2 to) {
  cl_uchar given[ROWS][ROW], found[ROWS][ROW];
  for (int i = 0; i < ROWS * ROW; i++)
    given[i / ROW][i % ROW] = byte_at(i % ROW, i / ROW, pixel);
  cl_mem in = new_image(pixel, given),
         out = new_image(pixel, memset(found, UNWRITTEN, sizeof found));
  set_buffer(kernel, 0, in);
  set_buffer(kernel, 1, out);
  CHECK_CL(clSetKernelArg(kernel, 2, sizeof from, &from));
  CHECK_CL(clSetKernelArg(kernel, 3, sizeof to, &to));
  launch(cpu, kernel, LANES, LANES);
  CHECK_CL(clFinish(cpu.queue));
  for (int i = 0; i < ROWS * ROW; i++) {
    int x = i % ROW - to.s[0], y = i / ROW - to.s[1];
    bool is_written = x >= 0 && x < LANES * form.bytes && y >= 0 && y < form.rows;
    EXPECT(found[i / ROW][i % ROW],
           is_written ? byte_at(from.s[0] + x, from.s[1] + y, pixel) : UNWRITTEN);
  }
  CHECK_CL(clReleaseMemObject(in));
  CHECK_CL(clReleaseMemObject(out));
}

static void image_blocks(void) {
  static const struct form forms[] = {{"-DSUFFIX= -cl-std=CL1.2", 4, 1},
                                      {"-DSUFFIX=_ui4", 4, 4},
                                      {"-DSUFFIX=_us2", 2, 2},
                                      {"-DSUFFIX=_uc16", 1, 16}};
  static const cl_int2 places[] = {{{4, 1}}, {{-6, -1}}, {{ROW - 7, ROWS - 1}}, {{3, ROWS}}};
  for (size_t i = 0; i < COUNT(forms); i++) {
    cl_kernel kernel = kernel_from(source, forms[i].options);
    for (size_t k = 0; k < COUNT(places) * COUNT(places); k++)
      copy_block(kernel, forms[i], 4 >> i % 3, places[k / COUNT(places)],
                 places[k % COUNT(places)]);
  }
}

const struct test_case cases[] = {{"image-blocks", image_blocks, false}, {0}};
