// bench-functions TYPE EXPRESSION...: times expressions in half, float or double on request, so
// that runtimes in several processes can take turns. To each line "INDEX WIDTH" on standard input,
// with a width of 1 or 8, it answers with nanoseconds an element.
//
// x, y and z are in (0, 1), w is in (1, 9), and n is an int from 1 to 8. &r and &k take a second
// result, real or int, which is then stored too.
#include "opencl.h"
#include "random.h"
#include "timing.h"

#include <CL/cl_half.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Enough to hide the launch, and few enough for the last level of cache. y and z are x again from
// further on, so that they add no traffic.
enum { ELEMENTS = 1 << 20, SHIFT = 64, PADDED = ELEMENTS + 2 * SHIFT, WIDE = 8 };

// Every type gets the same values.
static cl_mem make_reals(struct device device, const char *type, double middle, double reach) {
  size_t size = !strcmp(type, "half") ? 2 : !strcmp(type, "float") ? 4 : 8;
  void *values = checked_calloc(PADDED, size);
  uint64_t seed = 1;
  for (size_t i = 0; i < PADDED; i++) {
    cl_half value = cl_half_from_double(middle + reach * random_real(&seed), CL_HALF_RTE);
    if (size == sizeof(cl_half))
      ((cl_half *)values)[i] = value;
    else if (size == sizeof(float))
      ((float *)values)[i] = cl_half_to_float(value);
    else
      ((double *)values)[i] = cl_half_to_float(value);
  }
  cl_mem buffer = make_buffer(device, PADDED * size, values);
  free(values);
  return buffer;
}

static cl_mem make_integers(struct device device) {
  static cl_int values[ELEMENTS];
  uint64_t seed = 2;
  for (size_t i = 0; i < ELEMENTS; i++)
    values[i] = 1 + (cl_int)random_below(&seed, 8);
  return make_buffer(device, sizeof values, values);
}

static void write_kernel(FILE *text, const char *type, int width, int index,
                         const char *expression) {
  const char *suffix = width > 1 ? "8" : "";
  fprintf(
      text,
      "#define T %s%s\n#define N int%s\n"
      "kernel void apply_%d_%d(global const T *restrict small, global const T *restrict large,\n"
      "    global const N *restrict whole, global T *restrict out, global void *restrict more) {\n"
      "  size_t i = get_global_id(0), shift = %d;\n"
      "  T x = small[i], y = small[i + shift], z = small[i + 2 * shift], w = large[i], r;\n"
      "  N n = whole[i], k;\n"
      "  ((global %s *)out)[i] = %s;\n"
      "  %s\n"
      "}\n#undef T\n#undef N\n",
      type, suffix, suffix, index, width, SHIFT / width, strstr(expression, "ilogb") ? "N" : "T",
      expression,
      strstr(expression, "&r")   ? "((global T *)more)[i] = r;"
      : strstr(expression, "&k") ? "((global N *)more)[i] = k;"
                                 : "");
}

static cl_program build_kernels(struct device device, const char *type, int count,
                                char **expressions) {
  char *source;
  size_t size;
  FILE *text = open_memstream(&source, &size);
  if (!text)
    die("out of memory");
  if (!strcmp(type, "half"))
    fputs("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n", text);
  for (int i = 0; i < count; i++) {
    write_kernel(text, type, 1, i, expressions[i]);
    write_kernel(text, type, WIDE, i, expressions[i]);
  }
  fclose(text);
  cl_program program = build_source(device, source, "-w");
  free(source);
  return program;
}

int main(int argc, char **argv) {
  if (argc < 3)
    die("usage: bench-functions half|float|double EXPRESSION...");
  const char *type = argv[1];
  struct device device = open_device();
  cl_program program = build_kernels(device, type, argc - 2, argv + 2);
  cl_mem buffers[] = {make_reals(device, type, 0.5, 0.49), make_reals(device, type, 5, 3.99),
                      make_integers(device), make_buffer(device, ELEMENTS * sizeof(double), NULL),
                      make_buffer(device, ELEMENTS * sizeof(double), NULL)};

  for (char line[64]; fgets(line, sizeof line, stdin);) {
    char name[64], *rest;
    long index = strtol(line, &rest, 10), width = strtol(rest, NULL, 10);
    if (index < 0 || index >= argc - 2 || (width != 1 && width != WIDE))
      die("a request is an expression's index, then 1 or %d", WIDE);
    snprintf(name, sizeof name, "apply_%ld_%ld", index, width);
    struct kernel_work work = {device, make_kernel(program, name), ELEMENTS / (size_t)width, 0};
    for (cl_uint i = 0; i < COUNT(buffers); i++)
      set_buffer(work.kernel, i, buffers[i]);
    struct contender contender = {run_kernel_work, &work, 0};
    time_in_turns(&contender, 1, 3, 0.002);
    printf("%.4f\n", contender.seconds * 1e9 / ELEMENTS);
    fflush(stdout);
    clReleaseKernel(work.kernel);
  }
  for (size_t i = 0; i < COUNT(buffers); i++)
    clReleaseMemObject(buffers[i]);
  clReleaseProgram(program);
  close_device(device);
  return EXIT_SUCCESS;
}
