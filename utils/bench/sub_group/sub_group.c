// bench-sub-group int|float SIZE KERNEL: nanoseconds a work-item for a kernel of kernels.cl in
// sub-groups of SIZE, or "unbuildable" or "wrong". The inputs are small integers, so every sum is
// exact in any order.
#include "opencl.h"
#include "random.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 1 << 18, GROUP = 256, TERMS = 16, UNWRITTEN = 1 << 20 };

static int inputs[ITEMS * TERMS], expected[ITEMS];

static int sum(int first, int end) {
  int total = 0;
  for (int i = first; i < end; i++)
    total += inputs[i];
  return total;
}

static int dot_product(int row, int columns) {
  int total = 0;
  for (int k = 0; k < columns; k++)
    total += inputs[row * columns + k] * inputs[k];
  return total;
}

static int count_positive(int first, int end) {
  int count = 0;
  for (int i = first; i < end; i++)
    count += inputs[i] > 0;
  return count;
}

static int expected_output(const char *kernel, int size, int i) {
  int first = i - i % size;
  if (strcmp(kernel, "reduce") == 0 || strcmp(kernel, "butterfly") == 0)
    return sum(first, first + size);
  if (strcmp(kernel, "scan") == 0)
    return sum(first, i + 1);
  if (strcmp(kernel, "group_reduce") == 0)
    return i < ITEMS / GROUP ? sum(i * GROUP, (i + 1) * GROUP) : UNWRITTEN;
  if (strcmp(kernel, "dot_product") == 0)
    return i < ITEMS / size ? dot_product(i, size * TERMS) : UNWRITTEN;
  if (strcmp(kernel, "divergent") == 0)
    return inputs[i] + (inputs[i] > 0 ? count_positive(first, i) : 0);
  die("there is no kernel %s", kernel);
}

static void convert_to_floats(int *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    memcpy(&values[i], &(float){(float)values[i]}, sizeof(float));
}

// Returns NULL where the runtime lacks one of the kernel's functions.
static cl_kernel try_kernel(struct device device, const char *type, int size, const char *name) {
  char options[256], *source = read_whole_file(KERNELS_PATH, NULL);
  snprintf(options, sizeof options, "-w -cl-std=CL3.0 -DT=%s -DSIZE=%d -DGROUP=%d -DWANT_%s", type,
           size, GROUP, name);
  cl_program program =
      clCreateProgramWithSource(device.context, 1, (const char **)&source, NULL, NULL);
  bool built = clBuildProgram(program, 1, &device.id, options, NULL, NULL) == CL_SUCCESS;
  cl_kernel kernel = built ? make_kernel(program, name) : NULL;
  clReleaseProgram(program);
  free(source);
  return kernel;
}

static void measure(struct device device, cl_kernel kernel, bool is_float) {
  static int outputs[ITEMS];
  for (int i = 0; i < ITEMS; i++)
    outputs[i] = UNWRITTEN;
  if (is_float) {
    convert_to_floats(inputs, COUNT(inputs));
    convert_to_floats(outputs, ITEMS);
    convert_to_floats(expected, ITEMS);
  }
  cl_mem in = make_buffer(device, sizeof inputs, inputs),
         out = make_buffer(device, sizeof outputs, outputs);
  set_buffer(kernel, 0, in);
  set_buffer(kernel, 1, out);
  launch(device, kernel, ITEMS, GROUP);
  read_buffer(device, out, sizeof outputs, outputs);
  if (memcmp(outputs, expected, sizeof outputs) == 0) {
    struct kernel_work work = {device, kernel, ITEMS, GROUP};
    struct contender contender = {run_kernel_work, &work, 0};
    time_in_turns(&contender, 1, 7, 0.005);
    printf("%.4f\n", contender.seconds * 1e9 / ITEMS);
  } else {
    puts("wrong");
  }
  clReleaseMemObject(in);
  clReleaseMemObject(out);
}

int main(int argc, char **argv) {
  int size = argc == 4 ? atoi(argv[2]) : 0;
  if (size < 1 || GROUP % size != 0)
    die("usage: bench-sub-group int|float SIZE KERNEL");
  const char *type = argv[1], *name = argv[3];
  uint64_t seed = 1;
  for (size_t i = 0; i < COUNT(inputs); i++)
    inputs[i] = (int)random_below(&seed, 16) * 2 - 15;
  for (int i = 0; i < ITEMS; i++)
    expected[i] = expected_output(name, size, i);

  struct device device = open_device();
  cl_kernel kernel = try_kernel(device, type, size, name);
  if (kernel) {
    if (strcmp(name, "dot_product") == 0)
      CHECK_CL(clSetKernelArg(kernel, 2, sizeof(int), &(int){size * TERMS}));
    measure(device, kernel, strcmp(type, "float") == 0);
    clReleaseKernel(kernel);
  } else {
    puts("unbuildable");
  }
  close_device(device);
  return EXIT_SUCCESS;
}
