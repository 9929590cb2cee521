// bench-functions TYPE EXPRESSION...: nanoseconds an element, in a scalar kernel and 8 wide, for
// expressions of x, y and z in half or float. The operands are in (0, 1) and stay in the cache.
#include "opencl.h"
#include "random.h"
#include "timing.h"

#include <CL/cl_half.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ELEMENTS = 1 << 18, SHIFT = 64 };

static cl_mem make_operands(struct device device, bool is_half) {
  static cl_half halves[ELEMENTS + 2 * SHIFT];
  static float floats[COUNT(halves)];
  uint64_t seed = 1;
  for (size_t i = 0; i < COUNT(halves); i++) {
    halves[i] = cl_half_from_double(0.5 + 0.49 * random_real(&seed), CL_HALF_RTE);
    floats[i] = cl_half_to_float(halves[i]);
  }
  return is_half ? make_buffer(device, sizeof halves, halves)
                 : make_buffer(device, sizeof floats, floats);
}

int main(int argc, char **argv) {
  if (argc < 3)
    die("usage: bench-functions half|float EXPRESSION...");
  struct device device = open_device();
  bool is_half = strcmp(argv[1], "half") == 0;
  cl_mem in = make_operands(device, is_half),
         out = make_buffer(device, ELEMENTS * sizeof(float), NULL);
  for (int i = 2; i < argc; i++) {
    printf("%s", argv[i]);
    for (int width = 1; width <= 8; width *= 8) {
      char source[1024];
      snprintf(source, sizeof source,
               "%stypedef %s%s T;\n"
               "kernel void apply(global const T *restrict in, global T *restrict out) {\n"
               "  size_t i = get_global_id(0), shift = %d;\n"
               "  T x = in[i], y = in[i + shift], z = in[i + 2 * shift];\n"
               "  out[i] = %s;\n"
               "}\n",
               is_half ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" : "", argv[1],
               width > 1 ? "8" : "", SHIFT / width, argv[i]);
      cl_program program = build_source(device, source, "-w");
      struct kernel_work work = {device, make_kernel(program, "apply"), ELEMENTS / width, 256};
      set_buffer(work.kernel, 0, in);
      set_buffer(work.kernel, 1, out);
      struct contender contender = {run_kernel_work, &work, 0};
      time_in_turns(&contender, 1, 5, 0.004);
      printf("\t%.4f", contender.seconds * 1e9 / ELEMENTS);
      clReleaseKernel(work.kernel);
      clReleaseProgram(program);
    }
    putchar('\n');
  }
  close_device(device);
  return EXIT_SUCCESS;
}
